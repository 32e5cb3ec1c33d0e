service:
  name: payrun-engine
  port: 7250
  metrics_port: 9255
  public_url: https://wages.juniper.internal

feature_flags:
  same_day_ach: true
  earned_wage_access: false
  digital_tax_forms: true
  contractor_runs: false

limits:
  max_employees_per_run: 4800
  timesheet_upload_kb: 2560
