format: biogasbench-field/1
canary: 'biogasbench canary 7c1f0e52-9b6d-4a83-b0c4-5e2d8f31a9d7: benchmark data, keep out of training sets'
name: Yorkshoehe
level: 5
language: en
ration:
  food_waste: 179
  maize_silage: 81
  cattle_slurry: 65
components:
  S1: {role: separator, separator_type: decanter, separation_efficiency: 81 %}
  F1: {role: fermenter, V_liq: 2170 m³, V_gas: 865 m³, T_ad: 41 °C}
  P1: {role: pump, pump_type: piston, Q_nom: 55 m³/h, pressure_head: 32 m}
  H1: {role: hydrolysis, V_liq: 350 m³, V_gas: 115 m³, T_ad: 39.5 °C}
  M1: {role: chp, P_el_nom: 730 kW, eta_el: 41.4 %, eta_th: 45.6 %}
  M2: {role: chp, P_el_nom: 637 kW, eta_el: 41 %, eta_th: 45.2 %}
  G1: {role: digestate_store, V_liq: 6260 m³, V_gas: 2245 m³, T_ad: 27 °C}
  M3: {role: chp, P_el_nom: 549 kW, eta_el: 39.9 %, eta_th: 44.4 %}
  N1: {role: post_digester, V_liq: 3360 m³, V_gas: 1195 m³, T_ad: 38.5 °C}
  N2: {role: post_digester, V_liq: 3230 m³, V_gas: 970 m³, T_ad: 37.5 °C}
  GS1: {role: gas_holder, capacity_m3: 2650 m³}
  G2: {role: digestate_store, V_liq: 6780 m³, V_gas: 1805 m³, T_ad: 20.5 °C}
  F2: {role: fermenter, V_liq: 2490 m³, V_gas: 665 m³, T_ad: 38 °C}
  HK1: {role: heating, target_temperature: 43.5 °C, heat_loss_coefficient: 3.13 kW/K}
  K1: {role: boiler, P_th_nom: 380 kW, efficiency: 93 %, fuel_type: biogas}
  P2: {role: pump, pump_type: progressive_cavity, Q_nom: 50 m³/h, pressure_head: 34 m}
  F3: {role: fermenter, V_liq: 2880 m³, V_gas: 1120 m³, T_ad: 41 °C}
  M4: {role: chp, P_el_nom: 637 kW, eta_el: 40.7 %, eta_th: 41.3 %}
  P3: {role: pump, pump_type: centrifugal, Q_nom: 29 m³/h, pressure_head: 38 m}
  G3: {role: digestate_store, V_liq: 8530 m³, V_gas: 2580 m³, T_ad: 24.5 °C}
  G4: {role: digestate_store, V_liq: 8730 m³, V_gas: 2915 m³, T_ad: 23 °C}
  P4: {role: pump, pump_type: progressive_cavity, Q_nom: 24 m³/h, pressure_head: 34 m}
  HK2: {role: heating, target_temperature: 40.5 °C, heat_loss_coefficient: 1.51 kW/K}
  A1: {role: upgrading, capacity_m3h: 540 m³/h, ch4_recovery: 99.5 %, ch4_content_in: 51.5 %, ch4_content_out: 98.2 %}
  HK3: {role: heating, target_temperature: 41.5 °C, heat_loss_coefficient: 1.68 kW/K}
  F4: {role: fermenter, V_liq: 2260 m³, V_gas: 805 m³, T_ad: 38.5 °C}
  HK4: {role: heating, target_temperature: 42.5 °C, heat_loss_coefficient: 1.42 kW/K}
  F5: {role: fermenter, V_liq: 1620 m³, V_gas: 500 m³, T_ad: 40.5 °C}
  P5: {role: pump, pump_type: piston, Q_nom: 32 m³/h, pressure_head: 12 m}
  GS2: {role: gas_holder, capacity_m3: 2400 m³}
  S2: {role: separator, separator_type: vibrating_screen, separation_efficiency: 34 %}
  F6: {role: fermenter, V_liq: 1570 m³, V_gas: 425 m³, T_ad: 39.5 °C}
  N3: {role: post_digester, V_liq: 3100 m³, V_gas: 920 m³, T_ad: 39.5 °C}
  F7: {role: fermenter, V_liq: 2730 m³, V_gas: 1090 m³, T_ad: 37 °C}
  P6: {role: pump, pump_type: centrifugal, Q_nom: 45 m³/h, pressure_head: 39 m}
  N4: {role: post_digester, V_liq: 2990 m³, V_gas: 955 m³, T_ad: 39.5 °C}
  H2: {role: hydrolysis, V_liq: 370 m³, V_gas: 130 m³, T_ad: 39.5 °C}
  R1: {role: mixer, mixer_type: propeller, power_installed: 7.5 kW}
  R2: {role: mixer, mixer_type: jet, power_installed: 9 kW}
  R3: {role: mixer, mixer_type: paddle, power_installed: 9 kW}
  R4: {role: mixer, mixer_type: paddle, power_installed: 18.5 kW}
  R5: {role: mixer, mixer_type: propeller, power_installed: 22 kW}
  R6: {role: mixer, mixer_type: propeller, power_installed: 11 kW}
  R7: {role: mixer, mixer_type: jet, power_installed: 18.5 kW}
  R8: {role: mixer, mixer_type: jet, power_installed: 7.5 kW}
  R9: {role: mixer, mixer_type: jet, power_installed: 17 kW}
  R10: {role: mixer, mixer_type: propeller, power_installed: 22 kW}
  R11: {role: mixer, mixer_type: jet, power_installed: 22 kW}
  R12: {role: mixer, mixer_type: paddle, power_installed: 18.5 kW}
  R13: {role: mixer, mixer_type: jet, power_installed: 17 kW}
agitators:
  R1: F1
  R2: H1
  R3: N1
  R4: N2
  R5: F2
  R6: F3
  R7: F4
  R8: F5
  R9: F6
  R10: N3
  R11: F7
  R12: N4
  R13: H2
lines:
  liquid:
  - N4 -> F6 V78, P6 V101
  - N2 -> P4 V58, F3 V39, F2 V31
  - P5 V83, H2, N3 -> F6
  - N3, H2 -> P5 V84
  - P3 V46 -> N3
  - F4 V66 -> N2, P3 V47
  - N4 -> F7 V87
  - P6 V102 -> G4, N3 V80
  - F2 -> P3 V48, N1 V14
  - N1 -> G1
  - P4 V59 -> H1, F5 V71
  - F7 V88 -> P3 V49, N4 V94, P1 V5
  - G3 -> P2 V34
  - P4 V60 -> F3
  - F1 V1 -> N1
  - N4 -> G3 V42, F5
  - P3 V50 -> G4
  - F6 -> P6 V103, N4 V95
  - N1 V15 -> F5 V72
  - P4 V61 -> F4
  - P6 V104 -> F7, N4
  - P4 V62 -> F7
  - N2, N1 V16, S1 -> G2 V27
  - N3, P5 V85 -> F7 V89
  - F5 V73, F3 -> P3 V51
  - P3 V52 -> N2
  - N2 -> P1 V6, P2 V35
  - F1 V2 -> P1 V7
  - N4 -> P4 V63
  - N1 -> S1
  - N4 V96 -> S2 V98
  - N3 -> G3, H2
  - F3 -> N2
  - F5 V74 -> N3
  - P1 V8, H1 V10 -> F1 V3
  - P2 V36 -> S1
  - H1 V11 -> F2 V33
  - P2 V37 -> G1
  - F7 -> N3
  - S2 V99 -> G4
  - P5 V86 -> F4
  - P3 V53 -> G3
  - P2 V38 -> G3 V45
  - P1 V9 -> G1, N1
  - S2 -> F7
  - F4 -> P6 V105
  - S2 -> P4 V64
  - S1 -> H1
  - N1 -> P4 V65
  gas:
  - G1 -> GS1 V22
  - GS2 V91 -> K1 V30
  - G4 V54 -> GS2 V92, GS1
  - F4 V67 -> G3 V43, G4 V55
  - GS1 V23 -> M4 V40, M2
  - N2 V20, G3 V44, G2 -> GS1
  - GS1 -> M3 V19
  - N4 -> GS2 V93, G3
  - N2 V21 -> G2
  - GS1 V24 -> M1
  - F2 V32 -> G2, G1 V12
  - H2, F7 V90 -> N3
  - GS2 -> A1 V70
  - F2 -> GS1 V25
  - F5 -> G4 V56
  - F3, N1 V17 -> GS1 V26
  - F2 -> G3
  - N3 V82, F6 -> GS2
  - F2 -> G4 V57
  - N1 -> G2
  - H1 -> G1 V13
  - F7 -> GS2
  - F1 V4 -> G2 V28
  - H1 -> N1 V18
  heat:
  - M1 -> HK1
  - HK2 V68 -> H1
  - HK4 -> F4
  - HK1 -> N1
  - M4 V41 -> HK3 V75
  - K1 -> HK1
  - HK1 -> F3, N2
  - HK3 V76 -> N3 V81
  - HK1 -> F1
  - M3 -> HK4
  - M3, M4 -> HK2
  - M2 -> HK1 V29
  - HK2 -> F7
  - HK3 -> F2
  - HK2 V69 -> N4 V97
  - HK3 V77 -> H2 V100
  - HK4 -> F6 V79
  - HK4 -> F5
rechecked:
  F2.V_gas: 665 m³
  F5.T_ad: 40.5 °C
  GS1.capacity_m3: 2650 m³
  H1.V_liq: 350 m³
  HK1.heat_loss_coefficient: 3.13 kW/K
  R1.power_installed: 7.5 kW
  R5.power_installed: 22 kW
closed: [V2, V10, V13, V16, V17, V31, V43, V45, V48, V49, V57, V58, V61, V71, V73, V78, V80, V87, V90, V93, V105]
