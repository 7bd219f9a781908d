format: biogasbench-field/1
name: Farm
level: 1
language: en
ration: {maize_silage: 14, solid_manure: 5, cattle_slurry: 13}
components:
  F1: {role: fermenter, V_liq: 1540 m³, V_gas: 390 m³, T_ad: 40 °C}
  N1: {role: post_digester, V_liq: 2300 m³, V_gas: 680 m³, T_ad: 38.5 °C}
  G1: {role: digestate_store, V_liq: 4300 m³, V_gas: 1350 m³, T_ad: 19 °C}
  P1: {role: pump, pump_type: piston, Q_nom: 40 m³/h, pressure_head: 32 m}
  M1: {role: chp, P_el_nom: 330 kW, eta_el: 39.2 %, eta_th: 42.9 %}
  HK1: {role: heating, target_temperature: 43 °C, heat_loss_coefficient: 0.98 kW/K}
  R1: {role: mixer, mixer_type: paddle, power_installed: 11 kW}
  R2: {role: mixer, mixer_type: propeller, power_installed: 17 kW}
agitators: {R1: F1, R2: N1}
lines:
  liquid:
  - F1 -> N1
  - N1 -> G1
  - F1 V1, N1 V2 -> P1
  - P1 -> F1 V3, G1 V4
  gas:
  - F1 -> N1, M1 V5
  - N1 -> G1
  - G1 -> M1
  heat:
  - M1 -> HK1
  - HK1 -> F1, N1
closed: [V3]
stained: V5
blank: [G1.V_gas]
rechecked:
  M1.P_el_nom: 365 kW
  F1.T_ad: 40 °C
