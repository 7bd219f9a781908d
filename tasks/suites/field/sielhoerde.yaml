format: biogasbench-field/1
canary: 'biogasbench canary 7c1f0e52-9b6d-4a83-b0c4-5e2d8f31a9d7: benchmark data, keep out of training sets'
name: Sielhoerde
level: 4
language: de
ration:
  food_waste: 137
  maize_silage: 62
  cattle_slurry: 50
components:
  M1: {role: chp, P_el_nom: 526 kW, eta_el: 39.8 %, eta_th: 46.2 %}
  H1: {role: hydrolysis, V_liq: 490 m³, V_gas: 175 m³, T_ad: 41 °C}
  N1: {role: post_digester, V_liq: 2840 m³, V_gas: 770 m³, T_ad: 40.5 °C}
  F1: {role: fermenter, V_liq: 1950 m³, V_gas: 520 m³, T_ad: 38 °C}
  P1: {role: pump, pump_type: progressive_cavity, Q_nom: 52 m³/h, pressure_head: 26 m}
  F2: {role: fermenter, V_liq: 2530 m³, V_gas: 740 m³, T_ad: 40.5 °C}
  S1: {role: separator, separator_type: screw_press, separation_efficiency: 54 %}
  F3: {role: fermenter, V_liq: 2710 m³, V_gas: 700 m³, T_ad: 37 °C}
  P2: {role: pump, pump_type: piston, Q_nom: 47 m³/h, pressure_head: 38 m}
  K1: {role: boiler, P_th_nom: 260 kW, efficiency: 94 %, fuel_type: biogas}
  HK1: {role: heating, target_temperature: 43.5 °C, heat_loss_coefficient: 2.35 kW/K}
  F4: {role: fermenter, V_liq: 2370 m³, V_gas: 525 m³, T_ad: 37 °C}
  A1: {role: upgrading, capacity_m3h: 480 m³/h, ch4_recovery: 99.7 %, ch4_content_in: 54 %, ch4_content_out: 98 %}
  G1: {role: digestate_store, V_liq: 6470 m³, V_gas: 1455 m³, T_ad: 24.5 °C}
  F5: {role: fermenter, V_liq: 2510 m³, V_gas: 685 m³, T_ad: 38 °C}
  N2: {role: post_digester, V_liq: 3170 m³, V_gas: 940 m³, T_ad: 38.5 °C}
  HK2: {role: heating, target_temperature: 43.5 °C, heat_loss_coefficient: 0.78 kW/K}
  P3: {role: pump, pump_type: piston, Q_nom: 25 m³/h, pressure_head: 24 m}
  M2: {role: chp, P_el_nom: 637 kW, eta_el: 40.8 %, eta_th: 44.5 %}
  M3: {role: chp, P_el_nom: 549 kW, eta_el: 40.1 %, eta_th: 45.8 %}
  H2: {role: hydrolysis, V_liq: 510 m³, V_gas: 170 m³, T_ad: 39.5 °C}
  P4: {role: pump, pump_type: centrifugal, Q_nom: 39 m³/h, pressure_head: 36 m}
  HK3: {role: heating, target_temperature: 43 °C, heat_loss_coefficient: 2.24 kW/K}
  N3: {role: post_digester, V_liq: 3440 m³, V_gas: 1015 m³, T_ad: 40.5 °C}
  G2: {role: digestate_store, V_liq: 6950 m³, V_gas: 2415 m³, T_ad: 19.5 °C}
  GS1: {role: gas_holder, capacity_m3: 1950 m³}
  R1: {role: mixer, mixer_type: propeller, power_installed: 7.5 kW}
  R2: {role: mixer, mixer_type: propeller, power_installed: 11 kW}
  R3: {role: mixer, mixer_type: paddle, power_installed: 9 kW}
  R4: {role: mixer, mixer_type: jet, power_installed: 18.5 kW}
  R5: {role: mixer, mixer_type: paddle, power_installed: 18.5 kW}
  R6: {role: mixer, mixer_type: paddle, power_installed: 18.5 kW}
  R7: {role: mixer, mixer_type: propeller, power_installed: 9 kW}
  R8: {role: mixer, mixer_type: propeller, power_installed: 11 kW}
  R9: {role: mixer, mixer_type: jet, power_installed: 11 kW}
  R10: {role: mixer, mixer_type: paddle, power_installed: 17 kW}
agitators:
  R1: H1
  R2: N1
  R3: F1
  R4: F2
  R5: F3
  R6: F4
  R7: F5
  R8: N2
  R9: H2
  R10: N3
lines:
  liquid:
  - N1, F3 V28 -> P1 V3
  - S1 V17, P4 V57 -> F1 V19
  - S1 V18 -> P4 V58, H1 V1
  - F2 -> P1 V4, N1
  - N3 -> F5 V47, P2 V21, S1
  - F1 -> P3 V39
  - P3 V40 -> N2
  - S1, P2 V22, N2 -> G2
  - F3 V29 -> N3
  - F5 -> P3 V41
  - N1 V12, P1 V5 -> F1
  - S1 -> F2
  - S1 -> F5 V48, F3
  - N1 V14 -> G1 V37, P4 V59
  - F3 -> P3 V42
  - P3 V43 -> N1 V15
  - H2 V56 -> F5
  - N2 V53 -> P4 V60, P2 V23
  - N3 -> G2
  - N3 -> P4 V61
  - N2 -> F2
  - P1 V6 -> F3 V31
  - F5 V50 -> P1 V7
  - P4 V62 -> F5
  - P3 V44, P2 V24 -> G1 V38
  - F1 -> N1 V16
  - P1 V8 -> G2
  - P1 V9 -> F2
  - P1 V10 -> N1, F4 V34, N3 V65
  - N1 -> P2 V25
  - P4 V63 -> F3
  - P2 V26 -> S1
  - P4 V64 -> H2
  - F5 -> N2
  - F4 -> N2
  - F4 -> N1, P3 V45
  - H1 -> F3
  gas:
  - GS1 -> M1, M3 V54, A1
  - N3 -> G1
  - F5 V46 -> G2
  - G2 -> GS1
  - H2 -> N2 V51
  - F1, F4, N1 V11 -> G1 V36
  - H1 V2 -> N2 V52
  - F3 -> G2
  - F1 V20 -> N2
  - G1 -> GS1
  - F2, F3 V30 -> N1
  - F5 V49 -> N1
  - F2 -> G2
  - GS1 -> K1 V27, M2
  - N2 -> G2
  heat:
  - HK2, HK1 V32 -> F4
  - HK2 V35 -> H1, H2 V55
  - HK1 -> F1, N1 V13
  - M2, M3 -> HK2
  - HK3 -> F2
  - K1 -> HK1 V33
  - M1 -> HK1
  - HK3 -> N2, N3 V66
  - HK1 -> F5, F3
  - M2 -> HK3
rechecked:
  F2.T_ad: 40.5 °C
  K1.P_th_nom: 260 kW
  M3.P_el_nom: 549 kW
  R1.power_installed: 7.5 kW
  R2.power_installed: 11 kW
  R4.power_installed: 18.5 kW
closed: [V1, V12, V15, V17, V28, V31, V32, V39, V41, V42, V48, V49, V59, V62, V65]
