format: biogasbench-field/1
canary: 'biogasbench canary 7c1f0e52-9b6d-4a83-b0c4-5e2d8f31a9d7: benchmark data, keep out of training sets'
name: Isenwedel
level: 2
language: en
ration:
  maize_silage: 45
  grass_silage: 14
  pig_slurry: 32
components:
  HK1: {role: heating, target_temperature: 40 °C, heat_loss_coefficient: 1.94 kW/K}
  G1: {role: digestate_store, V_liq: 7550 m³, V_gas: 2240 m³, T_ad: 24.5 °C}
  F1: {role: fermenter, V_liq: 2430 m³, V_gas: 830 m³, T_ad: 39.5 °C}
  S1: {role: separator, separator_type: screw_press, separation_efficiency: 57 %}
  GS1: {role: gas_holder, capacity_m3: 5500 m³}
  P1: {role: pump, pump_type: progressive_cavity, Q_nom: 44 m³/h, pressure_head: 23 m}
  F2: {role: fermenter, V_liq: 1650 m³, V_gas: 515 m³, T_ad: 39 °C}
  N1: {role: post_digester, V_liq: 2830 m³, V_gas: 770 m³, T_ad: 39.5 °C}
  M1: {role: chp, P_el_nom: 1203 kW, eta_el: 42.2 %, eta_th: 44.4 %}
  R1: {role: mixer, mixer_type: jet, power_installed: 11 kW}
  R2: {role: mixer, mixer_type: paddle, power_installed: 9 kW}
  R3: {role: mixer, mixer_type: paddle, power_installed: 11 kW}
agitators:
  R1: F1
  R2: F2
  R3: N1
lines:
  liquid:
  - N1 -> F1, P1 V10, G1
  - F1, F2 -> N1
  - P1 V11 -> N1
  - N1 -> S1 V5
  - P1 V12 -> G1, F1, F2
  - F1 -> P1 V13
  - S1 -> F2
  - N1 V16 -> F2
  - S1 -> F1
  - S1 -> G1
  - F2 -> P1 V14
  gas:
  - N1 V15 -> GS1, G1
  - F1 -> G1
  - F2 V8 -> N1, GS1
  - F2 V9 -> G1 V3
  - G1 V4 -> GS1
  - F1 -> N1
  - GS1 V6 -> M1
  - F1 -> GS1 V7
  heat:
  - M1 V17 -> HK1
  - HK1 V1 -> F1, F2
  - HK1 V2 -> N1
rechecked:
  F1.V_liq: 2430 m³
  F2.V_gas: 515 m³
  GS1.capacity_m3: 5500 m³
  HK1.heat_loss_coefficient: 1.94 kW/K
closed: []
