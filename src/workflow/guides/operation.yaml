deployment-pipeline:
  questions:
    - Who lets a release into production, and when may it happen?
    - Does the release change data in a way that cannot be undone?
  done:
    - One build moves through every environment.
    - The way back is written as commands, data included.
  templates:
    cd-config: |
      | Environment | Trigger | Approver | Defined in |
    deployment-strategy: |
      | Step of the rollout | Share of users | Watch | Halt when |
    rollback-runbook: |
      ## When to roll back
      ## Commands, in order
      ## Data
      ## How to tell that it worked
    deployment-pipeline-questions: &questions |
      | Question | Answer | Who answered |

environment-provisioning:
  questions:
    - Which account is this for, and do you accept the plan's cost and deletions?
  done:
    - Everything that exists was made from code, and applying it again changes nothing.
  templates:
    environment-inventory: |
      | Environment | Resource | Defined in | Where its secrets are kept, never their values |
    validation-report: |
      | Expected | Command | Found |
    environment-provisioning-questions: *questions

deployment-execution:
  questions:
    - May this version go to this environment now?
    - Who is at hand if it must be rolled back?
  done:
    - The intended version is serving and healthy, or has been rolled back.
  templates:
    deployment-log: |
      | Time | Version | Target | Step | Result |
    smoke-test-results: |
      | What a user does | Expected | Found |
    health-check-report: |
      | Signal | Before | After | Limit |
    deployment-execution-questions: *questions

observability-setup:
  questions:
    - Which failure would users notice first?
    - What is worth waking someone for?
  done:
    - Each alarm has been made to fire, and reached a person.
  templates:
    dashboards: |
      | Dashboard | Answers what | Defined in |
    alarms: |
      | Alarm | Condition | Goes to | Seen to fire on |
    slo-config: |
      | What users feel | Measured by | Target | Window |
    log-queries: |
      | Question | Query |
    tracing-config: |
      The paths that are traced, the share that is sampled, and the fields left out.
    anomaly-config: |
      | Signal | Normal range | Response outside it |
    observability-setup-questions: *questions

incident-response:
  questions:
    - Who is on call, and who is next if they do not answer?
    - Who tells users, and how soon?
  done:
    - Each alarm has a runbook that someone new to the system could follow.
  templates:
    runbooks: |
      ## <Alarm>
      The commands to confirm it, to contain it and to repair it.
    incident-plan: |
      | Severity | Means | Who leads | What users are told |
    escalation-matrix: |
      | Severity | Call first | After how long | Call next |
    incident-response-questions: *questions

performance-validation:
  questions:
    - Which environment may be loaded, when, and how hard?
    - What does real traffic look like?
  done:
    - Each target has a measured figure beside it, with its command.
  templates:
    load-test-plan: |
      | Scenario | Load | Duration | Stop when |
    load-test-results: |
      | Scenario | Command | Throughput | Latency | Errors |
      ## What gave way first
    nfr-validation-matrix: |
      | Target | Measured | Met or missed |
    performance-validation-questions: *questions

feedback-optimization:
  questions:
    - Which period is under review?
    - What have users complained of or asked for?
  done:
    - Each finding leads to a next piece of work, or to a decision to leave it.
  templates:
    slo-report: |
      | Objective | Target | Measured | Cause of a miss |
    cost-analysis: |
      | Item | Budget | Spent | Possible saving |
    drift-report: |
      | Specified | Found | Which of the two to change |
    feedback-loop: |
      | Rank | Next piece of work | Evidence |
    feedback-optimization-questions: *questions
