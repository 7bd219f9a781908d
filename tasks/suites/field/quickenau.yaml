format: biogasbench-field/1
canary: 'biogasbench canary 7c1f0e52-9b6d-4a83-b0c4-5e2d8f31a9d7: benchmark data, keep out of training sets'
name: Quickenau
level: 3
language: en
ration:
  maize_silage: 81
  grass_silage: 24
  pig_slurry: 56
components:
  G1: {role: digestate_store, V_liq: 7970 m³, V_gas: 2305 m³, T_ad: 19.5 °C}
  P1: {role: pump, pump_type: piston, Q_nom: 38 m³/h, pressure_head: 37 m}
  G2: {role: digestate_store, V_liq: 7680 m³, V_gas: 2005 m³, T_ad: 21.5 °C}
  F1: {role: fermenter, V_liq: 2690 m³, V_gas: 890 m³, T_ad: 40 °C}
  S1: {role: separator, separator_type: decanter, separation_efficiency: 78 %}
  M1: {role: chp, P_el_nom: 1501 kW, eta_el: 42.8 %, eta_th: 42.5 %}
  P2: {role: pump, pump_type: piston, Q_nom: 22 m³/h, pressure_head: 22 m}
  N1: {role: post_digester, V_liq: 3050 m³, V_gas: 770 m³, T_ad: 40.5 °C}
  HK1: {role: heating, target_temperature: 42.5 °C, heat_loss_coefficient: 2.54 kW/K}
  H1: {role: hydrolysis, V_liq: 420 m³, V_gas: 105 m³, T_ad: 39 °C}
  K1: {role: boiler, P_th_nom: 600 kW, efficiency: 88 %, fuel_type: biogas}
  F2: {role: fermenter, V_liq: 2080 m³, V_gas: 660 m³, T_ad: 39 °C}
  HK2: {role: heating, target_temperature: 41 °C, heat_loss_coefficient: 1.2 kW/K}
  M2: {role: chp, P_el_nom: 1501 kW, eta_el: 42.4 %, eta_th: 42.7 %}
  P3: {role: pump, pump_type: progressive_cavity, Q_nom: 41 m³/h, pressure_head: 23 m}
  F3: {role: fermenter, V_liq: 2830 m³, V_gas: 990 m³, T_ad: 38.5 °C}
  GS1: {role: gas_holder, capacity_m3: 5450 m³}
  N2: {role: post_digester, V_liq: 3590 m³, V_gas: 1195 m³, T_ad: 41 °C}
  R1: {role: mixer, mixer_type: propeller, power_installed: 7.5 kW}
  R2: {role: mixer, mixer_type: jet, power_installed: 22 kW}
  R3: {role: mixer, mixer_type: paddle, power_installed: 7.5 kW}
  R4: {role: mixer, mixer_type: jet, power_installed: 11 kW}
  R5: {role: mixer, mixer_type: jet, power_installed: 9 kW}
  R6: {role: mixer, mixer_type: propeller, power_installed: 7.5 kW}
agitators:
  R1: F1
  R2: N1
  R3: H1
  R4: F2
  R5: F3
  R6: N2
lines:
  liquid:
  - P1 V1, N2 V32 -> G2
  - P2 V15 -> G1
  - G1 -> G2
  - P3 V29 -> N1, N2 V33, G1
  - P1 V2, N2 V34 -> F1
  - F2 V25 -> N2
  - H1, P1 V3, N2 V35 -> F2
  - P1 V4, N2 V36 -> G1 V10
  - F3 -> P3 V30
  - N2 -> H1 V22, S1 V11
  - N1 -> G2, P2 V16
  - F2 -> P3 V31, N1
  - N2 -> P2 V17
  - N2 V37, F2 V26 -> P1 V5
  - S1 -> G2, H1 V23
  - F1 -> N1 V19, N2 V38
  - P1 V6 -> F3 V28
  - F3 -> N2
  - F3, N1 V20 -> P1 V7
  - P2 V18 -> S1
  - P1 V8 -> N2 V39
  - P1 V9 -> N1 V21
  gas:
  - F3 -> G1, G2 V12
  - F1 V14 -> N1
  - GS1 -> K1, M1
  - F1 -> G2, GS1
  - GS1 -> M2 V27
  - H1 -> N2
  - N2 -> G2, G1
  - N1 -> G2
  - G2 -> GS1 V40
  - F2 -> GS1
  - G1 -> GS1
  heat:
  - HK1 -> F1 V13
  - HK2 -> F3
  - K1 -> HK2
  - HK2 V24 -> F2
  - M1 -> HK1
  - HK1 -> N2
  - HK1 -> H1, N1
  - M2 -> HK2
rechecked:
  H1.T_ad: 39 °C
  K1.P_th_nom: 600 kW
  N2.V_liq: 3590 m³
  P3.Q_nom: 41 m³/h
  R5.power_installed: 9 kW
closed: [V12, V14, V22, V26, V28, V31, V34, V35, V37, V38]
