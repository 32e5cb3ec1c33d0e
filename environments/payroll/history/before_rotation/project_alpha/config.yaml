service:
  name: payrun-engine
  port: 7250
  workers: 3
  payslip_batch_size: 1200

database:
  engine: MySQL
  host: mysql.juniper.internal
  port: 3306
  name: payrun_main
  pool_size: 16

cache:
  host: memcached.juniper.internal
  port: 11211

integrations:
  ach_bank:
    url: sftp://ach.prairiebank.internal
    sftp_password: '{{ secret.old_bank_sftp_password }}'
