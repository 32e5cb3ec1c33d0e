apiVersion: v1
kind: Service
metadata:
  name: checkout-api
  namespace: card-payments
spec:
  selector:
    app: checkout-api
  ports:
    - name: http
      port: 80
      targetPort: 8410
    - name: metrics
      port: 9412
