# Gates that an older save has raised become doorways too.
- version: 1.1.0
  then:
    - if: [{in_state: {machine: story, state: climbing}}]
      then: [{set_solid: {solid: false, target: gate}}]
    - if: [{var: quests.beacon.objectives.bells}]
      then: [{set_component: {component: usable, enabled: false, target: lamp-gate}}]
