format: biogasbench-plant/1
name: Pond Farm
tier: basic
components:
  F1: {role: fermenter, D: 18 m, liquid_level: 5.2 m, V_gas: 415 m³, T_ad: 39–40 °C}
  G1: {role: digestate_store, V_liq: 2600 m³, V_gas: 990 m³, T_ad: 21 °C}
  M1: {role: chp, P_el_nom: 190 kW, eta_el: 38.3 %, eta_th: 47.2 %}
connections:
  liquid:
  - F1 -> G1
  gas:
  - F1, G1 -> M1
withheld: [G1.V_gas]
