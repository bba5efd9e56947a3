# The first thing that the works still lack. A player who does no more than this wins.
hud: true
anchor: bottom-right
order: 1
with:
  - fields: {count_buildings: barley-field}
    wells: {count_buildings: well}
    malthouses: {count_buildings: malthouse}
    gardens: {count_buildings: hop-garden}
    brewhouses: {count_buildings: brewhouse}
    porters: {count_agents: porter}
  - need: >-
      =if(fields < 1, 'field', if(wells < 1, 'well', if(malthouses < 1, 'malthouse',
      if(gardens < 1, 'garden', if(brewhouses < 1, 'brewhouse', if(porters < 4, 'porter',
      if(fields < 2, 'secondField', if(malthouses < 2, 'secondMalthouse',
      if(wells < 2, 'secondWell', if(gardens < 2, 'secondGarden', if(brewhouses < 2, 'secondBrewhouse',
      if(porters < 8, 'porter', 'done'))))))))))))
  - step: =if(workers.wanted > 0, 'crew', if(need == 'porter' and workers.busy >= workers.beds, 'bed', need))
items:
  - {if: {var: plan.building, eq: road}, label: guide.road}
  - {if: [{var: plan.building}, {var: plan.building, ne: road}], label: guide.place}
  - {if: {not: {var: plan.building}}, label: "{step|guide.steps.*}"}
