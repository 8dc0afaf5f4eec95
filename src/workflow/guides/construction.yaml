functional-design:
  questions:
    - Which rules have exceptions, and who may make one?
    - What happens when an operation is repeated, or stops halfway?
  done:
    - Each operation has its result and its failures.
    - Each rule comes from a requirement.
  templates:
    entities: |
      | Entity | Identified by | Fields | States |
    rules: |
      | Rule | Must hold when | If it is broken |
    functional-spec: |
      ## <Operation>
      What it needs, what it changes, what it returns, and each way that it fails.
    traceability: |
      | Requirement | Rules and operations |
    frontend-components: |
      | Component | Is given | Keeps | Emits |

nfr-requirements:
  questions:
    - What is the load today, and in a year?
    - How long an outage, and how much lost data, could you bear?
    - Which data is sensitive, and who must not see it?
  done:
    - Each target is a figure with a source and a way to measure it.
  templates:
    performance-requirements: |
      | Operation | Time, at which percentile | Under what load | Source |
    security-requirements: |
      | What is protected | From whom | Requirement |
    scalability-requirements: |
      | Quantity | Today | Peak to plan for | Source |
    reliability-requirements: |
      | Service | Availability | Time to recover | Data that may be lost |
    observability-requirements: |
      | What an operator must be able to tell | How soon | Kept how long |
    tech-stack-decisions: |
      | Choice | The target that calls for it | Turned down |
    traceability: |
      | Requirement | Targets |

nfr-design:
  questions:
    - When targets conflict, does speed, cost or consistency give way?
    - What does the team already know how to run?
  done:
    - Each target has a mechanism, and each mechanism a target.
  templates:
    performance-design: |
      | Target | Mechanism | Cost | How it fails |
    security-design: |
      | Threat | Control | Enforced where | Risk that remains |
    scalability-design: |
      | What fills first | At what load | How it grows |
    reliability-design: |
      | Failure | Noticed by | Recovery | What the user sees |
    observability-design: |
      | Log, metric or trace | Emitted where | Answers what |
    logical-components: |
      | Cache, queue, store or service | Purpose | Talks to |
    traceability: |
      | Target | Mechanisms |

infrastructure-design:
  questions:
    - Which accounts, regions and environments may be used?
    - What may it cost a month?
  done:
    - Each component has a service, its permissions and a cost.
    - Nothing has been provisioned.
  templates:
    infrastructure-specification: |
      | Component | Service and size, by environment | Reachable from | Permissions | Monthly cost |
    monitoring-design: |
      | Resource | Signal | Threshold | Who is told |
    cicd-pipeline: |
      | Step | Trigger | Credentials | Stops when |
    traceability: |
      | Design element | Resources |

code-generation:
  questions:
    - Is anything off limits, such as an interface, a dependency or a file?
    - Which existing code is the model to follow?
  done:
    - Every step of the plan is ticked, or struck out with the reason.
    - Each requirement has a test that fails without the change.
  templates:
    code-generation-plan: |
      - [ ] One small change, with its file and its test.
    unit-test-instructions: |
      The command for all the tests, the command for one, and what they need first.
    code-summary: |
      | File | What changed and why |
      ## Departures from the plan
    traceability: |
      | Requirement | Code | Test |

build-and-test:
  expects_check: true
  questions:
    - Which checks must pass before this merges?
    - Does the change bear on speed or security? If not, one line that says so is the whole of that document.
  done:
    - The build and the tests passed on the code as it is now.
    - What was not run is named, with the reason.
  templates:
    build-instructions: |
      The commands from a clean checkout to a build, and the versions that they need.
    integration-test-instructions: |
      What to start, the command, and the boundaries that it crosses.
    performance-test-instructions: |
      The load, the command and the limit.
    security-test-instructions: |
      The bad inputs and missing permissions to try, and the refusal to expect.
    build-and-test-summary: |
      Whether it is ready, what was mended, and what was not tested.
    build-test-results: |
      | Check | Command | Passed, failed, skipped |
    cross-unit-traceability: |
      | Requirement | The test that shows it from end to end |

ci-pipeline:
  questions:
    - Which checks block a merge, and who may waive one?
    - How long may a run take?
  done:
    - The pipeline has passed on a good change and failed on a bad one.
  templates:
    ci-config: |
      | Job | Trigger | Command | Defined in |
    quality-gates: |
      | Check | Threshold | Blocks or warns | Who may waive it |
    ci-pipeline-questions: |
      | Question | Answer | Who answered |
