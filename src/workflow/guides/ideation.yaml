intent-capture:
  questions:
    - Who has this problem, and what do they do about it today?
    - Which figure or event would show that it is solved?
    - Who can say yes or no to the work?
  done:
    - The statement names a problem and a measure, and no solution.
    - The user agrees with its wording.
  templates:
    intent-statement: |
      ## Problem
      Who is hurt, how, and how often.
      ## Success
      The measure, its value today and the target.
      ## Why now
    stakeholder-map: |
      | Person or group | Decides, is affected or is told | What they need |
    intent-capture-questions: &questions |
      | Question | Answer | Who answered |

market-research:
  questions:
    - Which alternatives have you already tried or ruled out?
    - Would you pay for a product that did most of this?
  done:
    - Every claim has a source, or is marked as unchecked.
    - There is one recommendation.
  templates:
    competitive-analysis: |
      | Alternative | Does well | Lacks for us | Price | Source |
    market-trends: |
      | Change under way | Evidence | What it means for this work |
    build-vs-buy: |
      | Option | Cost to start | Cost to keep | Cost to leave |
      ## Recommendation
      The choice, and the fact that would reverse it.
    market-research-questions: *questions

feasibility:
  questions:
    - Which dates, budgets and regulations cannot move?
    - Which existing systems must this work with?
  done:
    - The verdict is yes, no, or yes on named conditions.
    - Each serious risk has an owner or an experiment.
  templates:
    feasibility-assessment: |
      ## Verdict
      ## Evidence
      What was tried or read, for technology, time and money.
      ## The experiment to run first
    constraint-register: |
      | Constraint | Who or what imposes it | What it rules out |
    raid-log: |
      | Risk, assumption, issue or dependency | Effect if it goes wrong | Owner | Response |
    feasibility-questions: *questions

scope-definition:
  questions:
    - If only one part could ship, which would it be?
    - What might people expect that we will not do?
  done:
    - What is out is as explicit as what is in.
    - The first items of the backlog are useful without the rest.
  templates:
    scope-document: |
      ## In
      ## Out
      Each with the reason.
      ## The smallest useful part
    intent-backlog: |
      | Rank | Item | Who gains what | Rough size | Needs |
    scope-definition-questions: *questions

team-formation:
  questions:
    - Who is available, and for how much of their time?
    - Who must review or sign off?
  done:
    - Each skill that the backlog needs has a name or a plan beside it.
  templates:
    team-assessment: |
      | Person | Time available | Other duties |
      ## Gaps, and how to close them
    skill-matrix: |
      | Skill needed | For which items | Who has it | Who could stand in |
    mob-composition: |
      | Group | Members | Works on | Who decides |
    team-formation-questions: *questions

rough-mockups:
  questions:
    - What does the user come to do, and on which device?
    - Which existing screen should this resemble?
  done:
    - The main task can be followed from arrival to result.
  templates:
    wireframes: |
      ## <Screen>
      Its purpose, a sketch in text, and its main action.
    user-flow: |
      | Step | The user does | The system shows | If it fails |
    rough-mockups-questions: *questions

approval-handoff:
  questions:
    - Who gives the go-ahead, and what would make them refuse?
  done:
    - The brief fits on a page and contradicts no earlier document.
    - It asks for one clear decision.
  templates:
    initiative-brief: |
      ## The decision asked for
      ## Problem and scope
      ## Cost and time
      ## The three main risks
    decision-log: |
      | Decision | Reason | Turned down | Who decided |
    approval-handoff-questions: *questions
