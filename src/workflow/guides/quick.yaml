# The built-in guides, a file for each phase. They have the format of a team's .baton/stages.yaml.

plan:
  questions:
    - What will be different when this is finished, and how would you see it?
    - Is anything off limits, such as an interface, a dependency or a file?
  done:
    - Someone who missed this conversation could build it from the plan.
    - The plan has every constraint that the user gave, in their words.
  templates:
    plan: |
      ## Goal
      What changes for the user, in a sentence or two.
      ## Constraints
      - What must not change, or must not be used.
      ## Steps
      - [ ] One small change, with its file.
      ## Proof
      The command, and anything to try by hand, that shows it works.
      ## Result
      Left empty until the work is verified.

build:
  questions:
    - If the plan proves wrong, which way should the work go instead?
  done:
    - Every step of the plan is ticked, or struck out with the reason.
    - A test fails without the change and passes with it.

verify:
  expects_check: true
  questions:
    - If a check fails for a reason outside this change, should it be mended here?
  done:
    - The checks passed on the code as it is now.
    - The diff keeps the plan's constraints, and holds nothing that the goal does not need.
    - The plan's result says what was checked and what was not.
