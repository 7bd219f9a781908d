format: biogasbench-field/1
canary: 'biogasbench canary 7c1f0e52-9b6d-4a83-b0c4-5e2d8f31a9d7: benchmark data, keep out of training sets'
name: Cammerow
level: 1
language: de
ration:
  maize_silage: 28
  grass_silage: 8
  pig_slurry: 19
components:
  M1: {role: chp, P_el_nom: 901 kW, eta_el: 41.5 %, eta_th: 41.5 %}
  G1: {role: digestate_store, V_liq: 7700 m³, V_gas: 2680 m³, T_ad: 20.5 °C}
  N1: {role: post_digester, V_liq: 2690 m³, V_gas: 870 m³, T_ad: 38 °C}
  P1: {role: pump, pump_type: progressive_cavity, Q_nom: 59 m³/h, pressure_head: 16 m}
  HK1: {role: heating, target_temperature: 41 °C, heat_loss_coefficient: 1.01 kW/K}
  F1: {role: fermenter, V_liq: 2670 m³, V_gas: 705 m³, T_ad: 37.5 °C}
  R1: {role: mixer, mixer_type: propeller, power_installed: 7.5 kW}
  R2: {role: mixer, mixer_type: paddle, power_installed: 9 kW}
agitators:
  R1: N1
  R2: F1
lines:
  liquid:
  - N1, F1 -> P1 V3
  - P1 V4 -> F1 V10
  - N1 -> F1
  - P1 V6, N1 -> G1
  - F1 -> N1 V7
  - P1 V8 -> N1
  gas:
  - F1 -> G1 V1
  - F1 -> M1, N1 V5
  - N1 -> G1
  - G1, N1 -> M1 V2
  heat:
  - HK1 V11 -> F1 V12
  - M1 -> HK1
  - HK1 -> N1 V9
rechecked:
  F1.V_liq: 2670 m³
  R1.power_installed: 7.5 kW
  R2.power_installed: 9 kW
closed: [V1, V5]
