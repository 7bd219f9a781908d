format: biogasbench-field/1
canary: 'biogasbench canary 7c1f0e52-9b6d-4a83-b0c4-5e2d8f31a9d7: benchmark data, keep out of training sets'
name: Gallbrook
level: 2
language: de
ration:
  maize_silage: 38
  solid_manure: 13
  cattle_slurry: 34
components:
  G1: {role: digestate_store, V_liq: 7700 m³, V_gas: 2475 m³, T_ad: 26 °C}
  HK1: {role: heating, target_temperature: 40.5 °C, heat_loss_coefficient: 2.06 kW/K}
  F1: {role: fermenter, V_liq: 2340 m³, V_gas: 560 m³, T_ad: 39.5 °C}
  N1: {role: post_digester, V_liq: 3240 m³, V_gas: 1175 m³, T_ad: 38 °C}
  P1: {role: pump, pump_type: progressive_cavity, Q_nom: 30 m³/h, pressure_head: 30 m}
  M1: {role: chp, P_el_nom: 1203 kW, eta_el: 42.4 %, eta_th: 44.1 %}
  S1: {role: separator, separator_type: screw_press, separation_efficiency: 54 %}
  F2: {role: fermenter, V_liq: 1970 m³, V_gas: 450 m³, T_ad: 40 °C}
  K1: {role: boiler, P_th_nom: 430 kW, efficiency: 94 %, fuel_type: dual}
  R1: {role: mixer, mixer_type: jet, power_installed: 18.5 kW}
  R2: {role: mixer, mixer_type: paddle, power_installed: 9 kW}
  R3: {role: mixer, mixer_type: paddle, power_installed: 11 kW}
agitators:
  R1: F1
  R2: N1
  R3: F2
lines:
  liquid:
  - N1 -> S1
  - P1 V4 -> G1
  - P1 V5 -> F2 V19
  - P1 V6 -> F1, N1 V11
  - F1, F2, N1 -> P1 V7
  - N1 V12 -> F2
  - S1 V15, N1 V13 -> F1
  - S1 -> G1, F2 V20
  - N1 V14 -> G1
  - F2 V21, F1 -> N1
  gas:
  - F2 V16, F1 -> N1
  - N1, F2 -> G1
  - N1 -> M1 V9
  - G1, F1 V8 -> K1
  - F2 V17 -> K1 V22, M1
  - F1 -> G1 V2
  - F1, G1 V3 -> M1
  - N1 -> K1
  heat:
  - HK1 -> F1, N1, F2 V18
  - M1 V10 -> HK1 V1
  - K1 -> HK1
rechecked:
  HK1.target_temperature: 40.5 °C
  K1.P_th_nom: 430 kW
  N1.V_liq: 3240 m³
  R1.power_installed: 18.5 kW
closed: [V8, V12, V15, V19]
