apiVersion: v1
kind: Service
metadata:
  name: grant-broker
  namespace: identity-edge
spec:
  selector:
    app: grant-broker
  ports:
    - name: http
      port: 80
      targetPort: 6340
    - name: metrics
      port: 9346
