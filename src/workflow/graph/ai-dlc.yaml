# Baton's default workflow. Its phases, stages, artifact names and scopes follow AWS's AI-DLC. The scopes `task` and
# `quick`, and the phase `quick`, are Baton's own.
# A name that ends in ? is optional. To replace this graph, write .baton/workflow.yaml.

roles:
  orchestrator: Keeps the workflow's own records.
  product: Answers for what is built and for whom. Prefers a question to a guess.
  architect: Answers for the shape of the system, and writes down each trade-off.
  aws-platform: Answers for the cloud resources, their limits and their cost.
  compliance: Answers for the laws, contracts and policies that bind the work.
  delivery: Answers for who does what, in which order, and what could delay it.
  design: Answers for what people see and do, including those who use assistive tools.
  developer: Answers for working code that fits the code around it.
  devsecops: Answers for threats, credentials and the supply chain.
  pipeline-deploy: Answers for the path from a commit to production, and the way back.
  quality: Answers for evidence that the software does what was asked.
  operations: Answers for the running system and for those who are on call for it.

phases:
  - number: 0
    name: initialization
    stages:
      - slug: workspace-scaffold
        lead: orchestrator
        gate: false
        automatic: true
        instructions: Baton creates the record folder, in which every later stage writes its artifacts.
      - slug: workspace-detection
        lead: orchestrator
        gate: false
        automatic: true
        instructions: Baton notes the branch and the commit that the work starts from.
      - slug: state-init
        lead: orchestrator
        gate: false
        automatic: true
        instructions: Baton plans the stages of the chosen scope and writes the first state file.

  - name: ideation
    stages:
      - slug: intent-capture
        lead: product
        contributors: [architect]
        outputs: [intent-statement, stakeholder-map, intent-capture-questions?]
        instructions: >-
          Find out what problem is to be solved, who has it, and how anyone will know that it is gone. Ask the user
          about whatever the description leaves open. State the intent in a few sentences with no solution in them,
          and list who decides, who is affected and who must be told.
      - slug: market-research
        lead: product
        inputs: [intent-statement]
        outputs: [competitive-analysis, market-trends, build-vs-buy, market-research-questions?]
        instructions: >-
          Look at how others solve this problem and where that is heading. Give a source for each claim and mark what
          you could not check. End with a recommendation to build, buy or adopt. Skip this stage for internal work
          that has no alternative.
      - slug: feasibility
        lead: architect
        contributors: [aws-platform, compliance]
        inputs: [intent-statement, competitive-analysis?, market-trends?, build-vs-buy?]
        outputs: [feasibility-assessment, constraint-register, raid-log, feasibility-questions?]
        instructions: >-
          Judge whether this can be done with the technology, time and money at hand. Record each hard constraint and
          where it comes from. Log the risks, assumptions, issues and dependencies, and say which unknown is worth an
          experiment before anyone commits.
      - slug: scope-definition
        lead: product
        contributors: [delivery]
        inputs: [intent-statement, feasibility-assessment?, constraint-register?]
        outputs: [scope-document, intent-backlog, scope-definition-questions?]
        instructions: >-
          Draw the line between what is in and what is out, and write both sides down. Break what is in into a backlog
          ordered by value, and mark the smallest part that would be useful alone.
      - slug: team-formation
        lead: delivery
        inputs: [scope-document, intent-backlog, feasibility-assessment?]
        outputs: [team-assessment, skill-matrix, mob-composition, team-formation-questions?]
        instructions: >-
          Set the skills that the backlog needs against the people who are available. Name the gaps and how to close
          them, and propose who works together. Ask for names rather than invent them. Skip this stage if one person
          does the work.
      - slug: rough-mockups
        lead: design
        contributors: [product]
        inputs: [intent-statement, scope-document, intent-backlog]
        outputs: [wireframes, user-flow, rough-mockups-questions?]
        instructions: >-
          Sketch the main screens in text and trace a user's path through them, from arrival to the result. Keep them
          rough enough to throw away. Skip this stage if nothing has an interface.
      - slug: approval-handoff
        lead: delivery
        contributors: [product]
        inputs:
          [
            intent-statement,
            stakeholder-map,
            scope-document,
            intent-backlog,
            competitive-analysis?,
            feasibility-assessment?,
            constraint-register?,
            team-assessment?,
            wireframes?,
          ]
        outputs: [initiative-brief, decision-log, approval-handoff-questions?]
        instructions: >-
          Condense ideation into one page from which a sponsor can say yes or no: the problem, the scope, the cost and
          the main risks. Settle any contradiction between the earlier artifacts, and log each decision with its reason.

  - name: inception
    stages:
      - slug: reverse-engineering
        lead: developer
        contributors: [architect]
        outputs:
          [
            business-overview,
            architecture,
            code-structure,
            api-documentation,
            component-inventory,
            technology-stack,
            dependencies,
            code-quality-assessment,
            reverse-engineering-timestamp,
          ]
        instructions: >-
          Read the existing code and describe it as it is: what it does for its users, its parts, their interfaces,
          what it depends on and where it is fragile. Point to files, and note the commit that you read. Change
          nothing. Skip this stage if there is no code yet.
      - slug: practices-discovery
        lead: pipeline-deploy
        contributors: [quality, developer, devsecops]
        ensemble: true
        inputs:
          [
            code-structure?,
            technology-stack?,
            dependencies?,
            code-quality-assessment?,
            architecture?,
            business-overview?,
          ]
        outputs: [team-practices, discovered-rules, evidence, practices-discovery-timestamp]
        instructions: >-
          Work out how this team branches, reviews, tests and releases, from its history and configuration. Cite the
          evidence for each practice, and keep what is enforced apart from what is only habit. Record each rule that
          the user confirms with `baton flow learn`.
      - slug: requirements-analysis
        lead: product
        inputs:
          [intent-statement?, scope-document?, business-overview?, architecture?, code-structure?, team-practices?]
        outputs: [requirements, requirements-analysis-questions?]
        instructions: >-
          Turn the request into numbered requirements, each of which a test could confirm. Cover failure and edge
          cases, and say what must not change. For a defect, give the steps that show it and the behaviour expected.
          Ask the user where two readings are possible.
      - slug: user-stories
        lead: product
        contributors: [design, developer, quality]
        ensemble: true
        inputs: [requirements, business-overview?, component-inventory?, team-practices?]
        outputs: [stories, personas, user-stories-assessment, traceability]
        instructions: >-
          Describe the kinds of user, then tell the requirements as small stories with acceptance criteria. Link each
          story to its requirements, and report any requirement that no story covers.
      - slug: refined-mockups
        lead: design
        contributors: [product]
        inputs: [wireframes, user-flow, stories?, requirements, team-practices?]
        outputs: [mockups, interaction-spec, design-system-mapping, accessibility-checklist, refined-mockups-questions?]
        instructions: >-
          Take the sketches to the detail that a developer needs, with the empty, loading and failed state of each
          screen. Reuse the components that exist, and check keyboard use, contrast and labels.
      - slug: domain-design
        lead: architect
        contributors: [aws-platform, design]
        inputs: [requirements, stories?, architecture?, component-inventory?, team-practices?]
        outputs: [components, decisions, traceability]
        instructions: >-
          Divide the system into components, each with one responsibility and the data that it owns. For every choice
          that would be costly to reverse, record the alternatives and why they lost. Map the requirements to the
          components.
      - slug: units-generation
        lead: architect
        contributors: [delivery]
        inputs: [components, decisions?, requirements, stories?]
        outputs: [unit-of-work, unit-of-work-dependency, unit-of-work-story-map, traceability]
        instructions: >-
          Cut the design into units of work that can be built and tested separately. Show which unit needs which, with
          no cycles, and give every story to exactly one unit.
      - slug: contract-design
        lead: architect
        contributors: [aws-platform]
        inputs: [unit-of-work, unit-of-work-dependency, components?, requirements?]
        outputs: [contract-summary]
        instructions: >-
          Fix what crosses each boundary between units, and to the outside: operations, data, errors and how a version
          changes. Be exact enough for both sides to be built at once. Skip this stage if there is one unit.
      - slug: delivery-planning
        lead: delivery
        contributors: [architect]
        inputs:
          [
            requirements,
            stories?,
            mockups?,
            components,
            unit-of-work,
            unit-of-work-dependency,
            unit-of-work-story-map?,
            contract-summary?,
            team-practices?,
          ]
        outputs:
          [
            bolt-plan,
            team-allocation,
            risk-and-sequencing-rationale,
            external-dependency-map,
            delivery-planning-questions?,
          ]
        instructions: >-
          Order the units into short iterations, called bolts, that each end in something that runs. Put a thin path
          through the whole system and the greatest risks first. Say who takes each, and what waits on outsiders.

  - name: construction
    stages:
      - slug: functional-design
        lead: architect
        contributors: [developer]
        inputs: [unit-of-work, unit-of-work-story-map?, requirements, components, contract-summary?]
        outputs: [entities, rules, functional-spec, traceability, frontend-components?]
        instructions: >-
          For each unit, specify its entities, the rules that must always hold and what every operation does, also
          when it fails. Leave frameworks out of it. Tie each rule to a requirement.
      - slug: nfr-requirements
        lead: architect
        contributors: [devsecops, compliance, quality]
        inputs: [functional-spec, rules, requirements, contract-summary?, technology-stack?]
        outputs:
          [
            performance-requirements,
            security-requirements,
            scalability-requirements,
            reliability-requirements,
            observability-requirements,
            tech-stack-decisions,
            traceability,
          ]
        instructions: >-
          For each unit, say how fast, safe, large, available and observable it must be, in figures that can be
          measured. Get the figures from the user or from data. Choose the technology that they call for.
      - slug: nfr-design
        lead: architect
        contributors: [aws-platform]
        inputs:
          [
            performance-requirements,
            security-requirements,
            scalability-requirements,
            reliability-requirements,
            observability-requirements,
            tech-stack-decisions,
            functional-spec,
            contract-summary?,
          ]
        outputs:
          [
            performance-design,
            security-design,
            scalability-design,
            reliability-design,
            observability-design,
            logical-components,
            traceability,
          ]
        instructions: >-
          Meet each non-functional requirement with the simplest mechanism that will do, such as a cache, a queue or a
          retry. Say what it costs and how it fails, and add nothing that no requirement asks for.
      - slug: infrastructure-design
        lead: aws-platform
        contributors: [devsecops, compliance]
        inputs:
          [
            performance-design,
            security-design,
            scalability-design,
            reliability-design,
            observability-design,
            logical-components,
            components,
            functional-spec,
            contract-summary?,
          ]
        outputs: [infrastructure-specification, monitoring-design, cicd-pipeline, traceability]
        instructions: >-
          Map the logical components to real services, networks and permissions, for each environment. Grant the least
          access that works. Outline how it is monitored and delivered. Provision nothing yet.
      - slug: code-generation
        lead: developer
        inputs:
          [
            functional-spec?,
            rules?,
            entities?,
            contract-summary?,
            performance-design?,
            security-design?,
            infrastructure-specification?,
            unit-of-work,
            requirements,
          ]
        outputs: [code-generation-plan, unit-test-instructions, code-summary, traceability]
        instructions: >-
          Write a plan of small steps, then carry it out one unit at a time, with tests, in the style of the code that
          is there. Code goes in the repository and only the documents in the record folder. Tick off the plan as you
          go, so that another session can continue, and note every departure from the design.
      - slug: build-and-test
        lead: quality
        contributors: [devsecops]
        inputs: [code-generation-plan, unit-test-instructions, code-summary]
        outputs:
          [
            build-instructions,
            integration-test-instructions,
            performance-test-instructions,
            security-test-instructions,
            build-and-test-summary,
            build-test-results,
            cross-unit-traceability,
          ]
        instructions: >-
          Build from a clean checkout and run the tests through `baton flow check`, so that each result is on record.
          Test the units together, and against every requirement. Fix the cause of a failure, never the test's
          expectation, and report what was not run.
      - slug: ci-pipeline
        lead: pipeline-deploy
        inputs: [code-summary, build-and-test-summary, build-test-results]
        outputs: [ci-config, quality-gates, ci-pipeline-questions?]
        instructions: >-
          Make the build and the tests run on every change, with the same commands that a developer uses. State which
          checks block a merge. Skip this stage if the existing pipeline already covers the new code.

  - name: operation
    stages:
      - slug: deployment-pipeline
        lead: pipeline-deploy
        inputs: [ci-config, quality-gates, infrastructure-specification, cicd-pipeline]
        outputs: [cd-config, deployment-strategy, rollback-runbook, deployment-pipeline-questions?]
        instructions: >-
          Define how one build moves through the environments, who lets it into production and what halts a rollout.
          Write the way back, data included, as steps that a tired person can follow.
      - slug: environment-provisioning
        lead: aws-platform
        contributors: [devsecops, compliance]
        inputs: [infrastructure-specification, cd-config]
        outputs: [environment-inventory, validation-report, environment-provisioning-questions?]
        instructions: >-
          Create the environments from code. Show the user the plan before anything that costs money or destroys data.
          List what now exists, and check it against the specification.
      - slug: deployment-execution
        lead: pipeline-deploy
        contributors: [developer]
        inputs: [cd-config, deployment-strategy, environment-inventory, build-test-results]
        outputs: [deployment-log, smoke-test-results, health-check-report, deployment-execution-questions?]
        instructions: >-
          With the user's go-ahead, release by the agreed strategy. Log the version, the target and the time of each
          step. Run the smoke tests and health checks, and roll back if they fail.
      - slug: observability-setup
        lead: operations
        inputs:
          [performance-design, security-design, reliability-design, monitoring-design, infrastructure-specification]
        outputs:
          [dashboards, alarms, slo-config, log-queries, tracing-config, anomaly-config, observability-setup-questions?]
        instructions: >-
          Set objectives for what users feel, and build the dashboards, queries and traces that explain a miss. Raise
          an alarm only where someone must act, and prove that each one fires.
      - slug: incident-response
        lead: operations
        inputs: [dashboards, alarms, reliability-design, security-design, infrastructure-specification]
        outputs: [runbooks, incident-plan, escalation-matrix, incident-response-questions?]
        instructions: >-
          Give every alarm a runbook that says how to confirm, contain and repair. Define the levels of severity, who
          is called at each, and how users are told.
      - slug: performance-validation
        lead: quality
        inputs: [performance-requirements, scalability-requirements, performance-design, scalability-design, dashboards]
        outputs: [load-test-plan, load-test-results, nfr-validation-matrix, performance-validation-questions?]
        instructions: >-
          Put a realistic load on an environment that the user has cleared for it. Set each measured figure beside its
          target, with the command that gave it, and name the first thing that gives way.
      - slug: feedback-optimization
        lead: operations
        contributors: [aws-platform]
        inputs: [dashboards, alarms, slo-config, deployment-log, load-test-results?, incident-plan?]
        outputs: [slo-report, cost-analysis, drift-report, feedback-loop, feedback-optimization-questions?]
        instructions: >-
          Compare the running system with its objectives, its budget and its specification. Turn what you find, and
          what users say, into a short ordered list of next intents.

  - name: quick
    stages:
      - slug: plan
        lead: developer
        outputs: [plan]
        instructions: >-
          Read the code that the change touches, then write a plan that takes a minute to read. Change no code yet.
          Record what nobody can answer now with `baton flow note --kind open-question "QUESTION"`. If the plan will
          not fit on a screen, propose a fuller scope, such as `baton flow scope task`.
      - slug: build
        lead: developer
        inputs: [plan]
        gate: false
        instructions: >-
          Make the change and its tests, within the plan's constraints. Tick off each step in the plan as you finish
          it, so that anyone can take over.
      - slug: verify
        lead: quality
        inputs: [plan]
        instructions: >-
          Read the whole diff as a reviewer would, and mend what you find. Then carry out the plan's proof, and add
          the result to the plan.

default_scope: task

# Automatic stages belong to every scope.
scopes:
  quick:
    keywords:
      [
        quick,
        quickly,
        small,
        tiny,
        little,
        trivial,
        minor,
        simple,
        one-line,
        one-liner,
        typo,
        typos,
        spelling,
        wording,
        reword,
        tweak,
        adjust,
        polish,
        tidy,
        nit,
        nits,
        cosmetic,
        rename,
        bump,
        pin,
        lint,
        reformat,
        readme,
        changelog,
        docstring,
        tooltip,
        log line,
        unused,
        hotfix,
        chore,
      ]
    stages: [plan, build, verify]
  enterprise: &whole-method
    stages:
      [
        1.1,
        1.2,
        1.3,
        1.4,
        1.5,
        1.6,
        1.7,
        2.1,
        2.2,
        2.3,
        2.4,
        2.5,
        2.6,
        2.7,
        2.8,
        2.9,
        3.1,
        3.2,
        3.3,
        3.4,
        3.5,
        3.6,
        3.7,
        4.1,
        4.2,
        4.3,
        4.4,
        4.5,
        4.6,
        4.7,
      ]
  feature: *whole-method
  workshop:
    keywords: [workshop, lab, training]
    stages:
      [
        2.1,
        2.2,
        2.3,
        2.4,
        2.5,
        2.6,
        2.7,
        2.8,
        2.9,
        3.1,
        3.2,
        3.3,
        3.4,
        3.5,
        3.6,
        3.7,
        4.1,
        4.2,
        4.3,
        4.4,
        4.5,
        4.6,
        4.7,
      ]
  mvp:
    keywords: [mvp, minimum viable]
    stages: [1.1, 1.3, 1.4, 1.6, 2.1, 2.2, 2.3, 2.4, 2.5, 2.6, 2.7, 2.8, 2.9, 3.1, 3.2, 3.3, 3.4, 3.5, 3.6, 3.7]
  infra:
    keywords: [infrastructure, deploy, infra]
    stages: [2.2, 2.3, 3.2, 3.3, 3.4, 3.7, 4.1, 4.2, 4.3, 4.4]
  security-patch:
    keywords: [security, CVE, vulnerability, patch]
    stages: [2.1, 2.3, 3.2, 3.5, 3.6, 4.1, 4.3]
  poc:
    keywords: [proof of concept, prototype, poc, spike]
    stages: [1.1, 2.1, 2.3, 3.5, 3.6]
  refactor:
    keywords: [refactor, clean up, simplify]
    stages: [2.1, 2.3, 3.1, 3.5, 3.6]
  bugfix:
    keywords: [fix, bug, broken]
    stages: [2.1, 2.3, 3.5, 3.6]
  task:
    stages: [2.3, 3.5, 3.6]
