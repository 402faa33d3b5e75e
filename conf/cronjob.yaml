# Every night at 02:30. Apply rbac.yaml first.
apiVersion: batch/v1
kind: CronJob
metadata:
  name: wsc-spark
spec:
  schedule: "30 2 * * *"
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      backoffLimit: 5 # a second try goes on from where the first stopped
      podFailurePolicy:
        rules:
          - action: Ignore # an eviction is no fault of the run's
            onPodConditions: [{ type: DisruptionTarget, status: "True" }]
          - action: FailJob # these need a person: settings, input, set-up, the workspace's format, a full disk
            onExitCodes: { containerName: driver, operator: In, values: [2, 3, 4, 5, 8] }
      template:
        spec:
          serviceAccountName: spark
          restartPolicy: Never
          securityContext: { runAsNonRoot: true, runAsUser: 1000 }
          containers:
            - name: driver
              image: wsc-spark:0.1.0
              args: # after the image's entry point, which hands SIGTERM on
                - bin/submit
                - --properties-file
                - conf/kubernetes.conf
                - --conf
                - spark.driver.host=$(POD_IP)
                - --conf
                - spark.kubernetes.driver.pod.name=$(POD_NAME)
                - --conf
                - spark.kubernetes.namespace=$(POD_NAMESPACE)
                - jobs/run.py
                - s3a://archive/text
                - --out
                - s3a://archive/workspace
                - --format
                - json
              env:
                - { name: POD_IP, valueFrom: { fieldRef: { fieldPath: status.podIP } } }
                - { name: POD_NAME, valueFrom: { fieldRef: { fieldPath: metadata.name } } }
                - { name: POD_NAMESPACE, valueFrom: { fieldRef: { fieldPath: metadata.namespace } } }
              envFrom:
                - secretRef: { name: wsc-s3, optional: true } # AWS_ACCESS_KEY_ID and the like, if the pod has no role
              resources:
                requests: { cpu: "2", memory: 7Gi }
