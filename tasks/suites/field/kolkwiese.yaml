format: biogasbench-field/1
canary: 'biogasbench canary 7c1f0e52-9b6d-4a83-b0c4-5e2d8f31a9d7: benchmark data, keep out of training sets'
name: Kolkwiese
level: 2
language: de
ration:
  maize_silage: 29
  solid_manure: 10
  cattle_slurry: 26
components:
  P1: {role: pump, pump_type: progressive_cavity, Q_nom: 58 m³/h, pressure_head: 39 m}
  G1: {role: digestate_store, V_liq: 7540 m³, V_gas: 2745 m³, T_ad: 21.5 °C}
  N1: {role: post_digester, V_liq: 2970 m³, V_gas: 700 m³, T_ad: 38 °C}
  H1: {role: hydrolysis, V_liq: 460 m³, V_gas: 180 m³, T_ad: 40.5 °C}
  M1: {role: chp, P_el_nom: 901 kW, eta_el: 41.5 %, eta_th: 45.1 %}
  F1: {role: fermenter, V_liq: 2030 m³, V_gas: 510 m³, T_ad: 40 °C}
  F2: {role: fermenter, V_liq: 1760 m³, V_gas: 590 m³, T_ad: 40.5 °C}
  HK1: {role: heating, target_temperature: 43 °C, heat_loss_coefficient: 1.49 kW/K}
  S1: {role: separator, separator_type: vibrating_screen, separation_efficiency: 31 %}
  R1: {role: mixer, mixer_type: paddle, power_installed: 11 kW}
  R2: {role: mixer, mixer_type: paddle, power_installed: 11 kW}
  R3: {role: mixer, mixer_type: propeller, power_installed: 9 kW}
  R4: {role: mixer, mixer_type: propeller, power_installed: 17 kW}
agitators:
  R1: N1
  R2: H1
  R3: F1
  R4: F2
lines:
  liquid:
  - N1 V7 -> S1 V20, F2
  - N1 V8 -> G1
  - S1 V21 -> F2, F1, G1
  - P1 V2 -> F2
  - H1 -> F2, F1
  - F2 -> P1 V3, N1
  - N1 -> P1 V4, F1 V19
  - S1 -> H1 V13
  - N1 -> H1 V14
  - P1 V5 -> N1, F1, G1
  - F1 -> N1
  - F1 -> P1 V6
  gas:
  - N1, G1 -> M1
  - F2 -> N1 V9
  - F1 V18 -> G1 V1, N1 V10
  - F1, F2 -> M1 V12
  - H1 V15 -> N1 V11
  - F2 V22 -> G1
  - N1, H1 V16 -> G1
  heat:
  - HK1 -> F2
  - M1 -> HK1 V17
  - HK1 -> N1, F1, H1
rechecked:
  G1.V_liq: 7540 m³
  M1.P_el_nom: 901 kW
  P1.Q_nom: 58 m³/h
  R4.power_installed: 17 kW
closed: [V9, V13, V14, V16, V19, V22]
