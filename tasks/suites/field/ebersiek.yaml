format: biogasbench-field/1
canary: 'biogasbench canary 7c1f0e52-9b6d-4a83-b0c4-5e2d8f31a9d7: benchmark data, keep out of training sets'
name: Ebersiek
level: 1
language: en
ration:
  maize_silage: 29
  solid_manure: 10
  cattle_slurry: 26
components:
  M1: {role: chp, P_el_nom: 901 kW, eta_el: 41.5 %, eta_th: 41.9 %}
  HK1: {role: heating, target_temperature: 41.5 °C, heat_loss_coefficient: 1.4 kW/K}
  N1: {role: post_digester, V_liq: 2430 m³, V_gas: 785 m³, T_ad: 39.5 °C}
  G1: {role: digestate_store, V_liq: 6570 m³, V_gas: 2295 m³, T_ad: 26 °C}
  P1: {role: pump, pump_type: progressive_cavity, Q_nom: 48 m³/h, pressure_head: 34 m}
  F1: {role: fermenter, V_liq: 2890 m³, V_gas: 875 m³, T_ad: 37 °C}
  R1: {role: mixer, mixer_type: paddle, power_installed: 11 kW}
  R2: {role: mixer, mixer_type: paddle, power_installed: 13 kW}
agitators:
  R1: N1
  R2: F1
lines:
  liquid:
  - N1 -> G1
  - P1 V8 -> G1 V5
  - P1 V9, F1 V10 -> N1 V1
  - N1, F1 V12 -> P1 V13
  - P1 V14 -> F1
  - N1 V3 -> F1
  gas:
  - F1 V11, N1 -> M1
  - G1 -> M1 V2
  - N1 -> G1 V6
  - F1 -> N1 V4, G1 V7
  heat:
  - HK1 -> N1
  - HK1 -> F1
  - M1 -> HK1
rechecked:
  G1.V_gas: 2295 m³
  M1.P_el_nom: 901 kW
  R1.power_installed: 11 kW
closed: [V3, V4]
