format: biogasbench-field/1
canary: 'biogasbench canary 7c1f0e52-9b6d-4a83-b0c4-5e2d8f31a9d7: benchmark data, keep out of training sets'
name: Altenwiek
level: 5
language: de
ration:
  maize_silage: 119
  solid_manure: 40
  cattle_slurry: 106
components:
  P1: {role: pump, pump_type: piston, Q_nom: 50 m³/h, pressure_head: 27 m}
  GS1: {role: gas_holder, capacity_m3: 1750 m³}
  F1: {role: fermenter, V_liq: 1950 m³, V_gas: 725 m³, T_ad: 37.5 °C}
  A1: {role: upgrading, capacity_m3h: 400 m³/h, ch4_recovery: 98.7 %, ch4_content_in: 53 %, ch4_content_out: 98.1 %}
  M1: {role: chp, P_el_nom: 637 kW, eta_el: 41.3 %, eta_th: 40.9 %}
  P2: {role: pump, pump_type: piston, Q_nom: 34 m³/h, pressure_head: 26 m}
  P3: {role: pump, pump_type: progressive_cavity, Q_nom: 30 m³/h, pressure_head: 14 m}
  HK1: {role: heating, target_temperature: 42.5 °C, heat_loss_coefficient: 2.91 kW/K}
  G1: {role: digestate_store, V_liq: 8850 m³, V_gas: 2645 m³, T_ad: 26.5 °C}
  N1: {role: post_digester, V_liq: 3430 m³, V_gas: 930 m³, T_ad: 38.5 °C}
  N2: {role: post_digester, V_liq: 3470 m³, V_gas: 945 m³, T_ad: 38.5 °C}
  F2: {role: fermenter, V_liq: 2310 m³, V_gas: 780 m³, T_ad: 38.5 °C}
  M2: {role: chp, P_el_nom: 637 kW, eta_el: 40.3 %, eta_th: 41.8 %}
  K1: {role: boiler, P_th_nom: 260 kW, efficiency: 88 %, fuel_type: biogas}
  H1: {role: hydrolysis, V_liq: 400 m³, V_gas: 150 m³, T_ad: 38.5 °C}
  N3: {role: post_digester, V_liq: 3070 m³, V_gas: 860 m³, T_ad: 37.5 °C}
  M3: {role: chp, P_el_nom: 549 kW, eta_el: 40.6 %, eta_th: 43.5 %}
  HK2: {role: heating, target_temperature: 40.5 °C, heat_loss_coefficient: 0.96 kW/K}
  S1: {role: separator, separator_type: decanter, separation_efficiency: 76 %}
  HK3: {role: heating, target_temperature: 41.5 °C, heat_loss_coefficient: 2.78 kW/K}
  G2: {role: digestate_store, V_liq: 6320 m³, V_gas: 1740 m³, T_ad: 22 °C}
  G3: {role: digestate_store, V_liq: 6980 m³, V_gas: 2245 m³, T_ad: 22.5 °C}
  H2: {role: hydrolysis, V_liq: 600 m³, V_gas: 235 m³, T_ad: 40.5 °C}
  P4: {role: pump, pump_type: progressive_cavity, Q_nom: 51 m³/h, pressure_head: 13 m}
  F3: {role: fermenter, V_liq: 2410 m³, V_gas: 720 m³, T_ad: 38 °C}
  M4: {role: chp, P_el_nom: 549 kW, eta_el: 40.1 %, eta_th: 44 %}
  S2: {role: separator, separator_type: belt_press, separation_efficiency: 47 %}
  P5: {role: pump, pump_type: progressive_cavity, Q_nom: 45 m³/h, pressure_head: 27 m}
  GS2: {role: gas_holder, capacity_m3: 2600 m³}
  F4: {role: fermenter, V_liq: 1830 m³, V_gas: 630 m³, T_ad: 37.5 °C}
  F5: {role: fermenter, V_liq: 1810 m³, V_gas: 440 m³, T_ad: 40.5 °C}
  HK4: {role: heating, target_temperature: 43 °C, heat_loss_coefficient: 2.68 kW/K}
  F6: {role: fermenter, V_liq: 1790 m³, V_gas: 640 m³, T_ad: 37.5 °C}
  P6: {role: pump, pump_type: progressive_cavity, Q_nom: 51 m³/h, pressure_head: 21 m}
  G4: {role: digestate_store, V_liq: 6040 m³, V_gas: 1525 m³, T_ad: 25.5 °C}
  N4: {role: post_digester, V_liq: 3320 m³, V_gas: 835 m³, T_ad: 40.5 °C}
  F7: {role: fermenter, V_liq: 2400 m³, V_gas: 760 m³, T_ad: 38 °C}
  R1: {role: mixer, mixer_type: paddle, power_installed: 22 kW}
  R2: {role: mixer, mixer_type: propeller, power_installed: 11 kW}
  R3: {role: mixer, mixer_type: paddle, power_installed: 18.5 kW}
  R4: {role: mixer, mixer_type: jet, power_installed: 9 kW}
  R5: {role: mixer, mixer_type: paddle, power_installed: 22 kW}
  R6: {role: mixer, mixer_type: propeller, power_installed: 18.5 kW}
  R7: {role: mixer, mixer_type: propeller, power_installed: 11 kW}
  R8: {role: mixer, mixer_type: paddle, power_installed: 22 kW}
  R9: {role: mixer, mixer_type: paddle, power_installed: 9 kW}
  R10: {role: mixer, mixer_type: paddle, power_installed: 13 kW}
  R11: {role: mixer, mixer_type: paddle, power_installed: 11 kW}
  R12: {role: mixer, mixer_type: paddle, power_installed: 11 kW}
  R13: {role: mixer, mixer_type: propeller, power_installed: 7.5 kW}
agitators:
  R1: F1
  R2: N1
  R3: N2
  R4: F2
  R5: H1
  R6: N3
  R7: H2
  R8: F3
  R9: F4
  R10: F5
  R11: F6
  R12: N4
  R13: F7
lines:
  liquid:
  - P3 V27 -> G1, G2 V36, G3
  - P1 V1 -> F7
  - P4 V49 -> F4 V53
  - P5 V62 -> F6
  - N3 V33 -> S1
  - P6 V81 -> F6 V60, G4 V69
  - P1 V2, S1 -> F1 V10
  - N1 -> G1
  - F7 -> N4
  - S2 -> F1 V11, F3 V45
  - P2 V23 -> G2, S1, G1 V13
  - N4, N1 V15 -> H1
  - N3 V34, P1 V3 -> G2
  - N4 V73 -> G4, F7 V78, P6 V82
  - N4 V74 -> P5 V63
  - F2 V26 -> P3 V28
  - N3, N1 V16 -> P5 V64
  - F5 -> N4
  - H2 -> P5 V65, F5
  - F3 -> N4 V75, N3
  - F1 -> N2, P1 V4
  - N2 V20 -> G2
  - P5 V66, P4 V50 -> F5
  - F4 V55 -> P6 V83, N4
  - S1 V43 -> G3
  - S2 V58 -> G4 V70, G1 V14
  - G2 V38, N1, G3 V40 -> P2 V24
  - F7 V79 -> P6 V84
  - H1, S1 V44 -> F4 V56
  - N1 -> S2 V59
  - F2 -> N1, N2
  - P1 V5 -> N1
  - P5 V67, P6 V85 -> F4
  - N2 V21 -> P2 V25
  - N3 V35, S1 -> P4 V51
  - F6 V61 -> N2
  - P1 V6 -> G1
  - P3 V29 -> N3
  - H1 -> F2
  - P5 V68 -> F3
  - P6 V86 -> N4 V76
  - N1 -> P1 V7
  - P1 V8 -> F4
  - P6 V87 -> N3, F7 V80
  - P4 V52 -> F6, H2
  - N3 -> P1 V9
  gas:
  - F3 -> GS2
  - F1 -> G4
  - F3, F4 -> G2
  - F4 -> G4
  - F1 V12 -> N1 V17
  - F6, F2 -> G3
  - GS1 -> M2
  - H1 -> N3
  - F2 -> G2 V37, G4
  - GS1 -> K1, M1
  - N2 -> GS1
  - N1 V18 -> G2
  - GS2 -> M3, M4
  - GS1 -> A1
  - G1 -> GS1
  - F5 V57 -> G4 V71
  - F2 -> N2 V22
  - H2 V42 -> G2
  - H1 -> N1
  - G2, N3 -> GS1
  - G3 V41 -> GS2
  - N4 -> GS2
  - G4 -> GS2
  - H2 -> N3
  - F7 -> GS2
  heat:
  - M2 V32 -> HK1
  - HK3 -> F3, N4 V72
  - HK3, HK1 -> N3
  - HK4 -> F4 V54
  - HK4, HK3 V46 -> F6
  - HK1 -> F2
  - HK3 V47 -> F7
  - HK1 V31 -> H2
  - M1 -> HK2
  - M3 V39 -> HK4, HK3
  - HK1 -> F1
  - HK4 -> N4
  - HK1 -> N2
  - HK4 V77 -> F7
  - HK2 -> N1 V19
  - K1 -> HK3 V48
  - HK2 -> H1 V30
  - M4 -> HK2
  - HK4 -> F5
rechecked:
  F7.T_ad: 38 °C
  G2.V_liq: 6320 m³
  HK2.target_temperature: 40.5 °C
  HK4.target_temperature: 43 °C
  R4.power_installed: 9 kW
  R7.power_installed: 11 kW
  R9.power_installed: 9 kW
closed: [V6, V11, V13, V17, V37, V38, V40, V42, V44, V45, V46, V49, V67, V68, V70, V72, V77, V78, V80, V84, V85]
