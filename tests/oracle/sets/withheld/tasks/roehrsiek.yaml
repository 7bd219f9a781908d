format: biogasbench-field/1
canary: 'biogasbench canary 7c1f0e52-9b6d-4a83-b0c4-5e2d8f31a9d7: benchmark data, keep out of training sets'
name: Roehrsiek
level: 3
language: de
ration:
  maize_silage: 77
  grass_silage: 23
  pig_slurry: 54
components:
  HK1: {role: heating, target_temperature: 43 °C, heat_loss_coefficient: 2.16 kW/K}
  M1: {role: chp, P_el_nom: 1203 kW, eta_el: 42 %, eta_th: 40 %}
  M2: {role: chp, P_el_nom: 1203 kW, eta_el: 42.7 %, eta_th: 40.5 %}
  GS1: {role: gas_holder, capacity_m3: 2800 m³}
  H1: {role: hydrolysis, V_liq: 520 m³, V_gas: 135 m³, T_ad: 38.5 °C}
  P1: {role: pump, pump_type: progressive_cavity, Q_nom: 37 m³/h, pressure_head: 24 m}
  N1: {role: post_digester, V_liq: 3410 m³, V_gas: 1180 m³, T_ad: 38 °C}
  F1: {role: fermenter, V_liq: 2270 m³, V_gas: 650 m³, T_ad: 37.5 °C}
  F2: {role: fermenter, V_liq: 2510 m³, V_gas: 700 m³, T_ad: 37.5 °C}
  G1: {role: digestate_store, V_liq: 6040 m³, V_gas: 2085 m³, T_ad: 22.5 °C}
  P2: {role: pump, pump_type: piston, Q_nom: 56 m³/h, pressure_head: 20 m}
  P3: {role: pump, pump_type: progressive_cavity, Q_nom: 46 m³/h, pressure_head: 29 m}
  HK2: {role: heating, target_temperature: 40 °C, heat_loss_coefficient: 1.3 kW/K}
  G2: {role: digestate_store, V_liq: 6680 m³, V_gas: 1515 m³, T_ad: 25.5 °C}
  S1: {role: separator, separator_type: vibrating_screen, separation_efficiency: 31 %}
  F3: {role: fermenter, V_liq: 2230 m³, V_gas: 515 m³, T_ad: 41 °C}
  N2: {role: post_digester, V_liq: 3010 m³, V_gas: 1110 m³, T_ad: 40.5 °C}
  R1: {role: mixer, mixer_type: paddle, power_installed: 17 kW}
  R2: {role: mixer, mixer_type: propeller, power_installed: 22 kW}
  R3: {role: mixer, mixer_type: propeller, power_installed: 18.5 kW}
  R4: {role: mixer, mixer_type: paddle, power_installed: 17 kW}
  R5: {role: mixer, mixer_type: jet, power_installed: 11 kW}
  R6: {role: mixer, mixer_type: propeller, power_installed: 13 kW}
agitators:
  R1: H1
  R2: N1
  R3: F1
  R4: F2
  R5: F3
  R6: N2
lines:
  liquid:
  - F2 -> P3 V27
  - P2 V22, P1 V13 -> G2
  - P2 V23 -> G1, S1
  - F3, P1 V14 -> N2
  - P3 V28, N2 -> G1 V21
  - F2 V11, P3 V29 -> N1
  - H1, P1 V15 -> F1
  - F2 V12, N1 -> P1 V16
  - P1 V17 -> F3
  - N2 -> P2 V24
  - N1 V3 -> P2 V25
  - P1 V18, S1 V36 -> F2
  - G1 -> P2 V26
  - F3 V32 -> N1 V4
  - F1 -> N2
  - N1 -> S1
  - S1, N1, G1 -> G2
  - S1, N1 -> G1
  - F1, P1 V19 -> N1
  - F1 V7, F3 -> P3 V30
  - P3 V31 -> N2 V35
  - N2 -> P1 V20
  gas:
  - F1 -> G2
  - H1 V2 -> G2
  - F2 -> G2, GS1 V9, N2 V34
  - G2, H1 -> GS1
  - G1, N1 -> GS1
  - GS1 -> M2
  - N2 -> G2
  - F3 -> G1, N2
  - GS1 V10 -> M1
  - H1 -> N1
  heat:
  - M2 V6 -> HK1 V1
  - M1, M2 -> HK2
  - HK1 -> N2, F2
  - HK1 -> F3 V33
  - HK2 -> N1 V5, F1 V8
  - HK2 -> H1
  - M1 -> HK1
rechecked:
  GS1.capacity_m3: 2800 m³
  HK2.target_temperature: 40 °C
  N2.V_liq: 3010 m³
  P2.Q_nom: 63 m³/h
  R2.power_installed: 22 kW
stained: V4
closed: [V3, V6, V9, V15, V18, V19, V22, V26, V34, V35]
blank: [P1.Q_nom]
