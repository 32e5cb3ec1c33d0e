apiVersion: v1
kind: Service
metadata:
  name: payrun-engine
  namespace: wage-processing
spec:
  selector:
    app: payrun-engine
  ports:
    - name: http
      port: 80
      targetPort: 7250
    - name: metrics
      port: 9255
