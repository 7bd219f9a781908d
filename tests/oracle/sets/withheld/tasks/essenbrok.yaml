format: biogasbench-field/1
canary: 'biogasbench canary 7c1f0e52-9b6d-4a83-b0c4-5e2d8f31a9d7: benchmark data, keep out of training sets'
name: Essenbrok
level: 5
language: de
ration:
  food_waste: 199
  maize_silage: 90
  cattle_slurry: 72
components:
  GS1: {role: gas_holder, capacity_m3: 2550 m³}
  G1: {role: digestate_store, V_liq: 6610 m³, V_gas: 1630 m³, T_ad: 18.5 °C}
  HK1: {role: heating, target_temperature: 42.5 °C, heat_loss_coefficient: 2.71 kW/K}
  F1: {role: fermenter, V_liq: 2240 m³, V_gas: 510 m³, T_ad: 37 °C}
  G2: {role: digestate_store, V_liq: 7760 m³, V_gas: 1920 m³, T_ad: 23.5 °C}
  P1: {role: pump, pump_type: progressive_cavity, Q_nom: 37 m³/h, pressure_head: 36 m}
  M1: {role: chp, P_el_nom: 730 kW, eta_el: 41.2 %, eta_th: 41.9 %}
  M2: {role: chp, P_el_nom: 637 kW, eta_el: 40.4 %, eta_th: 42.8 %}
  F2: {role: fermenter, V_liq: 2790 m³, V_gas: 650 m³, T_ad: 37.5 °C}
  P2: {role: pump, pump_type: progressive_cavity, Q_nom: 43 m³/h, pressure_head: 23 m}
  H1: {role: hydrolysis, V_liq: 300 m³, V_gas: 100 m³, T_ad: 38.5 °C}
  HK2: {role: heating, target_temperature: 41 °C, heat_loss_coefficient: 0.14 kW/K}
  S1: {role: separator, separator_type: screw_press, separation_efficiency: 53 %}
  M3: {role: chp, P_el_nom: 901 kW, eta_el: 41.7 %, eta_th: 44.5 %}
  P3: {role: pump, pump_type: piston, Q_nom: 56 m³/h, pressure_head: 34 m}
  K1: {role: boiler, P_th_nom: 410 kW, efficiency: 93 %, fuel_type: dual}
  N1: {role: post_digester, V_liq: 3400 m³, V_gas: 1110 m³, T_ad: 37.5 °C}
  P4: {role: pump, pump_type: centrifugal, Q_nom: 55 m³/h, pressure_head: 23 m}
  N2: {role: post_digester, V_liq: 3330 m³, V_gas: 950 m³, T_ad: 40.5 °C}
  N3: {role: post_digester, V_liq: 3520 m³, V_gas: 930 m³, T_ad: 40.5 °C}
  F3: {role: fermenter, V_liq: 1970 m³, V_gas: 775 m³, T_ad: 39 °C}
  F4: {role: fermenter, V_liq: 2620 m³, V_gas: 1030 m³, T_ad: 39 °C}
  N4: {role: post_digester, V_liq: 2900 m³, V_gas: 860 m³, T_ad: 39.5 °C}
  HK3: {role: heating, target_temperature: 41 °C, heat_loss_coefficient: 3.49 kW/K}
  F5: {role: fermenter, V_liq: 1660 m³, V_gas: 460 m³, T_ad: 39 °C}
  S2: {role: separator, separator_type: screw_press, separation_efficiency: 59 %}
  F6: {role: fermenter, V_liq: 2140 m³, V_gas: 650 m³, T_ad: 37 °C}
  F7: {role: fermenter, V_liq: 2830 m³, V_gas: 1010 m³, T_ad: 37.5 °C}
  A1: {role: upgrading, capacity_m3h: 670 m³/h, ch4_recovery: 99.5 %, ch4_content_in: 53 %, ch4_content_out: 97.6 %}
  GS2: {role: gas_holder, capacity_m3: 3100 m³}
  G3: {role: digestate_store, V_liq: 6170 m³, V_gas: 1615 m³, T_ad: 18.5 °C}
  M4: {role: chp, P_el_nom: 800 kW, eta_el: 41.7 %, eta_th: 43.8 %}
  P5: {role: pump, pump_type: progressive_cavity, Q_nom: 31 m³/h, pressure_head: 38 m}
  H2: {role: hydrolysis, V_liq: 280 m³, V_gas: 80 m³, T_ad: 41 °C}
  HK4: {role: heating, target_temperature: 43.5 °C, heat_loss_coefficient: 1.04 kW/K}
  P6: {role: pump, pump_type: progressive_cavity, Q_nom: 41 m³/h, pressure_head: 31 m}
  R1: {role: mixer, mixer_type: jet, power_installed: 17 kW}
  R2: {role: mixer, mixer_type: jet, power_installed: 18.5 kW}
  R3: {role: mixer, mixer_type: propeller, power_installed: 9 kW}
  R4: {role: mixer, mixer_type: paddle, power_installed: 7.5 kW}
  R5: {role: mixer, mixer_type: paddle, power_installed: 18.5 kW}
  R6: {role: mixer, mixer_type: paddle, power_installed: 22 kW}
  R7: {role: mixer, mixer_type: paddle, power_installed: 18.5 kW}
  R8: {role: mixer, mixer_type: propeller, power_installed: 11 kW}
  R9: {role: mixer, mixer_type: propeller, power_installed: 7.5 kW}
  R10: {role: mixer, mixer_type: paddle, power_installed: 7.5 kW}
  R11: {role: mixer, mixer_type: paddle, power_installed: 17 kW}
  R12: {role: mixer, mixer_type: jet, power_installed: 13 kW}
  R13: {role: mixer, mixer_type: paddle, power_installed: 18.5 kW}
agitators:
  R1: F1
  R2: F2
  R3: H1
  R4: N1
  R5: N2
  R6: N3
  R7: F3
  R8: F4
  R9: N4
  R10: F5
  R11: F6
  R12: F7
  R13: H2
lines:
  liquid:
  - F4 V53 -> N4
  - P6 V80 -> F6 V64
  - P3 V38 -> N1
  - P5 V68, P4 V46 -> F3 V44
  - H2, N3 -> P5 V69
  - S1 -> G1
  - P3 V39 -> G2, N3, N4 V57
  - F3 V45 -> N1, P3 V40
  - P6 V81 -> F1 V4
  - N4 V58 -> P5 V70
  - H1 -> F4
  - G2 V17, G1 -> P2 V24
  - N1, F1 -> P1 V6
  - P3 V41 -> N2 V32
  - P5 V71, P1 V7, H2 -> F6
  - H2 V78 -> F7
  - F7, F5, F2 -> N3
  - N2 -> G2
  - P6 V82 -> N4
  - P5 V72, P4 V47 -> F4
  - N2 V33 -> P5 V73
  - F2 -> P1 V8
  - N3 V37 -> G1
  - N4, N2 V34 -> P1 V9
  - P1 V10, S2 -> G1
  - P6 V83 -> F5 V61
  - S1, N2, N4 V60 -> P4 V48
  - P1 V11, S1 -> G2
  - N3 -> P4 V49
  - P1 V12 -> F1
  - N1 -> P2 V25
  - F6 -> N2 V35, P6 V84
  - N2 -> F2
  - N4 -> P6 V85, G3
  - F1 V5 -> N1
  - N2 -> F6 V65
  - N1 V30 -> G2
  - P4 V50 -> H1 V28
  - P5 V74 -> F5
  - P5 V75 -> F7 V66
  - F5 V62, P1 V13 -> N4
  - F6 -> P3 V42
  - P1 V14 -> F4
  - P6 V86 -> G3, F7 V67
  - P4 V51 -> F5
  - N4 -> S1, S2
  - S2 -> H2
  - P2 V26 -> S1
  - H1 -> F2 V21
  - P2 V27 -> G3
  - P1 V15 -> F2
  - P1 V16 -> N1
  - F1 -> P6 V87
  - N1 -> S1 V31
  - P4 V52 -> F7
  gas:
  - G2, F3 V43, G1 -> GS1 V1
  - H1 -> G2, N4
  - GS2 -> K1
  - N1 V29 -> G2
  - F4, F7, F6 -> G3 V76
  - G3 -> GS2
  - GS1 V2 -> A1
  - H2 -> N4 V59
  - F5, F4 V54 -> GS2 V63
  - N2 -> G2
  - N3 -> G2 V18
  - F2, N4 -> G2
  - F5 -> N2
  - GS1 -> M1, M3
  - F5 -> N3
  - GS2 -> M2
  - F1 -> G1
  - GS2 -> M4
  heat:
  - HK4 -> N4
  - M4 -> HK4
  - M2 V22, K1 -> HK3
  - M1 V19 -> HK2
  - M4 -> HK3
  - HK3 -> N3
  - M3 -> HK3 V56
  - HK1 -> F1
  - M2 V23 -> HK2
  - HK4 V77, HK3 -> F3
  - HK1 V3 -> N1, F2
  - HK3 -> F6
  - HK3 -> F4 V55
  - HK3 -> F7
  - HK4 -> H2 V79
  - M3 -> HK1
  - M1 V20 -> HK1
  - HK1 -> N2 V36
  - HK3 -> F5
  - HK2 -> H1
rechecked:
  F1.V_gas: 510 m³
  F5.V_gas: 520 m³
  GS2.capacity_m3: 3100 m³
  H2.T_ad: 41 °C
  P3.pressure_head: 34 m
  R1.power_installed: 17 kW
  R11.power_installed: 17 kW
stained: V71
closed: [V10, V13, V14, V15, V17, V32, V33, V51, V56, V60, V61, V62, V65, V66, V67, V70, V71, V77, V78, V80, V84]
blank: [F4.V_liq]
