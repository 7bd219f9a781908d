format: biogasbench-field/1
canary: 'biogasbench canary 7c1f0e52-9b6d-4a83-b0c4-5e2d8f31a9d7: benchmark data, keep out of training sets'
name: Fahrenbeek
level: 1
language: de
ration:
  maize_silage: 14
  solid_manure: 5
  cattle_slurry: 13
components:
  HK1: {role: heating, target_temperature: 42.5 °C, heat_loss_coefficient: 0.98 kW/K}
  N1: {role: post_digester, V_liq: 2300 m³, V_gas: 680 m³, T_ad: 40 °C}
  G1: {role: digestate_store, V_liq: 4300 m³, V_gas: 1695 m³, T_ad: 19 °C}
  P1: {role: pump, pump_type: piston, Q_nom: 40 m³/h, pressure_head: 32 m}
  F1: {role: fermenter, V_liq: 1540 m³, V_gas: 390 m³, T_ad: 38.5 °C}
  M1: {role: chp, P_el_nom: 365 kW, eta_el: 39.7 %, eta_th: 42.9 %}
  R1: {role: mixer, mixer_type: paddle, power_installed: 11 kW}
  R2: {role: mixer, mixer_type: propeller, power_installed: 17 kW}
agitators:
  R1: N1
  R2: F1
lines:
  liquid:
  - P1 V3 -> G1
  - P1 V4 -> N1 V2
  - N1 -> P1 V5
  - F1 V10 -> N1
  - F1 -> P1 V6
  - N1 -> F1 V11, G1
  - P1 V7 -> F1
  gas:
  - F1 -> G1, N1 V1
  - G1 -> M1
  - N1 -> M1, G1
  - F1 -> M1 V9
  heat:
  - HK1 -> F1 V8, N1
  - M1 -> HK1
rechecked:
  F1.V_gas: 440 m³
  G1.T_ad: 19 °C
  HK1.heat_loss_coefficient: 0.98 kW/K
stained: V1
closed: [V1, V11]
blank: [R1.power_installed]
