format: biogasbench-field/1
canary: 'biogasbench canary 7c1f0e52-9b6d-4a83-b0c4-5e2d8f31a9d7: benchmark data, keep out of training sets'
name: Aschenau
level: 1
language: en
ration:
  maize_silage: 21
  solid_manure: 7
  cattle_slurry: 18
components:
  P1: {role: pump, pump_type: centrifugal, Q_nom: 52 m³/h, pressure_head: 39 m}
  F1: {role: fermenter, V_liq: 2190 m³, V_gas: 830 m³, T_ad: 40 °C}
  M1: {role: chp, P_el_nom: 549 kW, eta_el: 39.8 %, eta_th: 45.9 %}
  G1: {role: digestate_store, V_liq: 7310 m³, V_gas: 1910 m³, T_ad: 22.5 °C}
  N1: {role: post_digester, V_liq: 2540 m³, V_gas: 885 m³, T_ad: 41 °C}
  HK1: {role: heating, target_temperature: 44 °C, heat_loss_coefficient: 1.11 kW/K}
  R1: {role: mixer, mixer_type: paddle, power_installed: 18.5 kW}
  R2: {role: mixer, mixer_type: paddle, power_installed: 22 kW}
agitators:
  R1: F1
  R2: N1
lines:
  liquid:
  - F1 -> P1 V1
  - N1 -> G1
  - F1 -> N1
  - P1 V3 -> N1, F1
  - P1 V4 -> G1
  - N1 V10 -> F1
  - N1 -> P1 V5
  gas:
  - N1 V7, F1 V2 -> G1 V6
  - F1 -> N1
  - G1, N1, F1 -> M1
  heat:
  - HK1 -> F1
  - HK1 -> N1 V8
  - M1 -> HK1 V9
rechecked:
  F1.V_liq: 2190 m³
  G1.V_gas: 1910 m³
  N1.V_gas: 885 m³
closed: [V2, V10]
