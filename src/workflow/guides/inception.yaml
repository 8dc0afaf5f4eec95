reverse-engineering:
  questions:
    - Which part of the code does this work touch? Describe that closely, and the rest in a line.
    - What do people avoid changing, and why?
  done:
    - Each statement points to a file that you read.
    - A newcomer could find where the change belongs.
  templates:
    business-overview: |
      Who uses the system, for what, and the terms that they use.
    architecture: |
      The running parts and their stores, then one request traced through them.
    code-structure: |
      | Folder | Job | Start reading at |
    api-documentation: |
      | Route, command or function | Takes | Gives | Fails with | File |
    component-inventory: |
      | Component | Owns | Is used by | Is tested in |
    technology-stack: |
      | Language, framework or tool | Version | Pinned in |
    dependencies: |
      | Library or service | Used for | What breaks without it |
    code-quality-assessment: |
      | Fragile or untested place | Evidence | Bearing on this work |
    reverse-engineering-timestamp: |
      The date, the commit that was read, and the folders that were not.

practices-discovery:
  questions:
    - Which of the habits that the history shows are rules?
    - What has gone wrong before that a rule now prevents?
  done:
    - Each practice has evidence, and is marked as enforced or habit.
    - The rules that the user confirmed are recorded with `baton flow learn`.
  templates:
    team-practices: |
      | Branching, review, testing or release | What the team does | Enforced or habit |
    discovered-rules: |
      | Always or never | Reason | Confirmed by |
    evidence: |
      | Practice | File, setting or commits that show it | Exceptions seen |
    practices-discovery-timestamp: |
      The date, and the range of commits that was read.

requirements-analysis:
  questions:
    - Can you give one real example, with its input and the result that you expect?
    - What should happen with input that is empty, wrong or very large?
    - What must stay exactly as it is?
  done:
    - A test could confirm or refute each requirement.
    - Whatever is still unknown is recorded as an open question.
  templates:
    requirements: |
      ## Requirements
      - R1: When <situation>, <result that can be observed>.
      ## Must not change
      ## Out of scope
      ## For a defect
      The steps, what happens, and what should.
    requirements-analysis-questions: &questions |
      | Question | Answer | Who answered |

user-stories:
  questions:
    - Which kinds of user are there, and whose needs win in a conflict?
  done:
    - Each story has acceptance criteria and can be shown by itself.
    - Each requirement has a story, or is listed as lacking one.
  templates:
    stories: |
      ## S1: <who> can <do what>, so that <gain>
      - Given <state>, when <action>, then <result>.
    personas: |
      | Kind of user | Wants | Knows | Is held back by |
    user-stories-assessment: |
      | Story | Too large, vague or dependent | Objection raised | How it was settled |
    traceability: |
      | Requirement | Stories, or why none |

refined-mockups:
  questions:
    - Which design system and screen sizes apply?
    - Which level of accessibility is required?
  done:
    - Each screen has its empty, loading and failed state.
    - Every task can be done with a keyboard.
  templates:
    mockups: |
      ## <Screen>
      The layout and exact wording when full, empty, loading and failed.
    interaction-spec: |
      | Control | Action | Response | Where focus goes |
    design-system-mapping: |
      | Element | Existing component, or why a new one |
    accessibility-checklist: |
      | Screen | Keyboard | Labels | Contrast | Errors announced |
    refined-mockups-questions: *questions

domain-design:
  questions:
    - Which parts are most likely to change?
    - Which data must never be out of step, even briefly?
  done:
    - Each piece of data has one owner, and each requirement a component.
    - Each costly choice names the alternatives that lost.
  templates:
    components: |
      | Component | Its one responsibility | Data that it owns | Calls |
    decisions: |
      ## <Decision>
      What forced it, the alternatives and why they lost, and what it costs.
    traceability: |
      | Requirement | Components |

units-generation:
  questions:
    - How many people or agents will build at once?
    - Must any part be released by itself?
  done:
    - Each unit can be built and tested alone, and the dependencies have no cycle.
  templates:
    unit-of-work: |
      | Unit | Delivers | Components | Tested alone by |
    unit-of-work-dependency: |
      | Unit | Needs | For what |
    unit-of-work-story-map: |
      | Story | Its one unit |
    traceability: |
      | Requirement | Units |

contract-design:
  questions:
    - Who outside the team calls these interfaces?
    - How long must an old version go on working?
  done:
    - Two people could build the two sides without talking.
  templates:
    contract-summary: |
      ## <Provider> to <consumer>
      | Operation | Request | Response | Errors | Safe to repeat |
      One example exchange, and how a change is versioned.

delivery-planning:
  questions:
    - Which dates are promised, and to whom?
    - What do you want to see running first?
  done:
    - Every unit is in a bolt, after the units that it needs.
    - The first bolt runs from end to end.
  templates:
    bolt-plan: |
      | Bolt | Units | What can be shown at its end |
    team-allocation: |
      | Bolt | Builds | Reviews |
    risk-and-sequencing-rationale: |
      | Risk | The bolt that tests it | The fallback |
    external-dependency-map: |
      | Needed | From whom | By which bolt | If it is late |
    delivery-planning-questions: *questions
