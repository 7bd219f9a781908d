format: biogasbench-plant/1
name: Mill Farm
tier: basic
components:
  F1: {role: fermenter, D: 18 m, H_wall: 6 m, fill_fraction: 87 %, V_gas: 415 m³, T_ad: 39.5 °C}
  G1: {role: digestate_store, V_liq: 2600 m³, V_gas: 900 m³, T_ad: 21 °C}
  M1: {role: chp, P_el_nom: 190 kW, eta_el: 38.3 %, eta_th: 47.2 %}
connections:
  liquid:
  - F1 -> G1
  gas:
  - F1, G1 -> M1
withheld: [F1.T_ad, M1.eta_th]
addendum:
- {change: G1.V_gas, by: +10 %}
