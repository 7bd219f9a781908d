format: biogasbench-field/1
canary: 'biogasbench canary 7c1f0e52-9b6d-4a83-b0c4-5e2d8f31a9d7: benchmark data, keep out of training sets'
name: Dreesbeek
level: 5
language: en
ration:
  maize_silage: 164
  grass_silage: 49
  pig_slurry: 115
components:
  M1: {role: chp, P_el_nom: 730 kW, eta_el: 41.3 %, eta_th: 45.1 %}
  N1: {role: post_digester, V_liq: 3450 m³, V_gas: 1305 m³, T_ad: 39.5 °C}
  S1: {role: separator, separator_type: screw_press, separation_efficiency: 57 %}
  F1: {role: fermenter, V_liq: 2810 m³, V_gas: 915 m³, T_ad: 40 °C}
  GS1: {role: gas_holder, capacity_m3: 3100 m³}
  N2: {role: post_digester, V_liq: 2420 m³, V_gas: 780 m³, T_ad: 39.5 °C}
  K1: {role: boiler, P_th_nom: 370 kW, efficiency: 87 %, fuel_type: dual}
  F2: {role: fermenter, V_liq: 2780 m³, V_gas: 855 m³, T_ad: 39 °C}
  M2: {role: chp, P_el_nom: 800 kW, eta_el: 41.3 %, eta_th: 41.8 %}
  GS2: {role: gas_holder, capacity_m3: 3100 m³}
  M3: {role: chp, P_el_nom: 637 kW, eta_el: 40.3 %, eta_th: 42.1 %}
  M4: {role: chp, P_el_nom: 800 kW, eta_el: 41.9 %, eta_th: 42.9 %}
  P1: {role: pump, pump_type: piston, Q_nom: 34 m³/h, pressure_head: 23 m}
  F3: {role: fermenter, V_liq: 1720 m³, V_gas: 475 m³, T_ad: 40 °C}
  G1: {role: digestate_store, V_liq: 8970 m³, V_gas: 3495 m³, T_ad: 23.5 °C}
  G2: {role: digestate_store, V_liq: 8920 m³, V_gas: 3355 m³, T_ad: 18.5 °C}
  F4: {role: fermenter, V_liq: 2680 m³, V_gas: 795 m³, T_ad: 39 °C}
  P2: {role: pump, pump_type: piston, Q_nom: 34 m³/h, pressure_head: 13 m}
  N3: {role: post_digester, V_liq: 3260 m³, V_gas: 1265 m³, T_ad: 40.5 °C}
  A1: {role: upgrading, capacity_m3h: 680 m³/h, ch4_recovery: 99.6 %, ch4_content_in: 53.5 %, ch4_content_out: 98.3 %}
  N4: {role: post_digester, V_liq: 3370 m³, V_gas: 1210 m³, T_ad: 39 °C}
  F5: {role: fermenter, V_liq: 2440 m³, V_gas: 770 m³, T_ad: 39 °C}
  F6: {role: fermenter, V_liq: 1650 m³, V_gas: 595 m³, T_ad: 37.5 °C}
  HK1: {role: heating, target_temperature: 41.5 °C, heat_loss_coefficient: 2.89 kW/K}
  S2: {role: separator, separator_type: decanter, separation_efficiency: 81 %}
  HK2: {role: heating, target_temperature: 41 °C, heat_loss_coefficient: 2.65 kW/K}
  P3: {role: pump, pump_type: progressive_cavity, Q_nom: 58 m³/h, pressure_head: 15 m}
  G3: {role: digestate_store, V_liq: 6560 m³, V_gas: 2040 m³, T_ad: 26.5 °C}
  HK3: {role: heating, target_temperature: 42.5 °C, heat_loss_coefficient: 2.42 kW/K}
  P4: {role: pump, pump_type: piston, Q_nom: 44 m³/h, pressure_head: 27 m}
  H1: {role: hydrolysis, V_liq: 440 m³, V_gas: 165 m³, T_ad: 38.5 °C}
  P5: {role: pump, pump_type: piston, Q_nom: 52 m³/h, pressure_head: 26 m}
  P6: {role: pump, pump_type: centrifugal, Q_nom: 42 m³/h, pressure_head: 14 m}
  HK4: {role: heating, target_temperature: 43 °C, heat_loss_coefficient: 1.24 kW/K}
  F7: {role: fermenter, V_liq: 2460 m³, V_gas: 595 m³, T_ad: 40 °C}
  R1: {role: mixer, mixer_type: propeller, power_installed: 7.5 kW}
  R2: {role: mixer, mixer_type: paddle, power_installed: 22 kW}
  R3: {role: mixer, mixer_type: propeller, power_installed: 18.5 kW}
  R4: {role: mixer, mixer_type: paddle, power_installed: 7.5 kW}
  R5: {role: mixer, mixer_type: paddle, power_installed: 11 kW}
  R6: {role: mixer, mixer_type: jet, power_installed: 17 kW}
  R7: {role: mixer, mixer_type: paddle, power_installed: 9 kW}
  R8: {role: mixer, mixer_type: paddle, power_installed: 22 kW}
  R9: {role: mixer, mixer_type: propeller, power_installed: 9 kW}
  R10: {role: mixer, mixer_type: propeller, power_installed: 13 kW}
  R11: {role: mixer, mixer_type: paddle, power_installed: 13 kW}
  R12: {role: mixer, mixer_type: jet, power_installed: 18.5 kW}
agitators:
  R1: N1
  R2: F1
  R3: N2
  R4: F2
  R5: F3
  R6: F4
  R7: N3
  R8: N4
  R9: F5
  R10: F6
  R11: H1
  R12: F7
lines:
  liquid:
  - F2 -> N2
  - N1 V1 -> F1
  - F7 -> N3
  - F5 V57, F6 V69, F7 -> P6 V89
  - N4 -> P6 V90
  - S1 -> G1
  - F6 V71 -> N4, P3 V64
  - P5 V82, N3 V45 -> F7
  - F1 -> N2
  - N3, P2 V37 -> S2
  - F3 V22 -> N2 V8, P1 V25
  - F5 V60, F7 V95 -> P3 V65
  - H1 -> F5, P5 V83
  - N1 V2 -> S1
  - P6 V91 -> G1
  - P4 V74, P5 V84 -> F6
  - P2 V38 -> G1
  - N1, P1 V26 -> G1
  - S2 -> P4 V75
  - P3 V66 -> N3
  - F4 V43 -> P1 V27
  - P1 V28, F4 V44 -> N4
  - N4 V51 -> G3, P5 V85
  - P1 V29 -> F2 V14, N3
  - N4, S1 V3 -> P4 V76
  - P6 V92 -> N3
  - F2 V15 -> P1 V30
  - N3 -> F1
  - N3 V46 -> P2 V39
  - N3 V47, P1 V31 -> F4
  - N3 -> F6, G2
  - P1 V32 -> G2, F5 V62
  - P3 V67 -> G3, N4
  - N4 V52, P2 V40 -> G2
  - P1 V33 -> F3
  - P6 V93 -> F7 V96, G3 V80
  - N2 -> P1 V34
  - P6 V94 -> F5 V63
  - P2 V41 -> S1 V4
  - P4 V77 -> H1, F7, F2 V16
  - P5 V86 -> F2 V17
  - P4 V78 -> F1 V5
  - N4 -> P2 V42
  - F1 -> N4 V53
  - S2 V49 -> G3
  - F5 -> N4 V54, N1
  - N2 -> G2
  - P4 V79 -> F5
  - F1 -> N1
  gas:
  - N3 -> G3
  - GS1 -> K1 V9
  - F5 V56 -> G3
  - F1 -> GS2 V19, N2 V7
  - GS1 -> A1
  - F6 V72, F5 V58 -> G2 V35
  - F4, F5 -> G1
  - H1 -> N4 V50
  - GS1 -> M4
  - GS2 -> K1, M2, M3
  - F7 -> G1 V23
  - GS2 V20 -> M4 V24
  - N2 -> GS1
  - N4 -> G2
  - GS1 -> M1
  - N3 -> G2 V36
  - GS1 -> M3
  - F3 -> GS1
  - F2, G3 V81 -> GS2
  - G1 -> GS2 V21
  - GS1 V6 -> M2 V12
  - F2 V18 -> GS1
  - F7 V97 -> N4
  - N1 -> GS1
  - G2 -> GS2
  heat:
  - HK2 -> F5, F4
  - M4 -> HK1, HK3 V73
  - HK3 -> F6 V68, F2 V13
  - HK1 -> F1
  - HK2 V55 -> N4, F6 V70
  - HK4 -> H1 V87, F5 V59
  - HK1 -> N3
  - M1 -> HK1, HK4
  - HK4 V98 -> F7
  - HK3 -> H1 V88, N2, F3
  - HK1 V48 -> F5 V61, N1
  - K1 V10 -> HK1
  - M3, M2 V11 -> HK2
rechecked:
  GS2.capacity_m3: 3100 m³
  N1.V_liq: 3450 m³
  P2.Q_nom: 34 m³/h
  P5.pressure_head: 26 m
  P6.Q_nom: 42 m³/h
  R10.power_installed: 13 kW
  R8.power_installed: 22 kW
closed: [V1, V5, V7, V14, V15, V17, V18, V20, V45, V54, V56, V58, V59, V61, V62, V64, V69, V70, V74, V79, V87]
