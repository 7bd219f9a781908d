format: biogasbench-field/1
canary: 'biogasbench canary 7c1f0e52-9b6d-4a83-b0c4-5e2d8f31a9d7: benchmark data, keep out of training sets'
name: Wietzbeek
level: 4
language: de
ration:
  maize_silage: 114
  solid_manure: 38
  cattle_slurry: 101
components:
  G1: {role: digestate_store, V_liq: 8880 m³, V_gas: 2425 m³, T_ad: 24 °C}
  F1: {role: fermenter, V_liq: 2250 m³, V_gas: 600 m³, T_ad: 37 °C}
  N1: {role: post_digester, V_liq: 3410 m³, V_gas: 1245 m³, T_ad: 40.5 °C}
  M1: {role: chp, P_el_nom: 1067 kW, eta_el: 41.9 %, eta_th: 44.8 %}
  F2: {role: fermenter, V_liq: 2020 m³, V_gas: 640 m³, T_ad: 40 °C}
  GS1: {role: gas_holder, capacity_m3: 2500 m³}
  HK1: {role: heating, target_temperature: 41 °C, heat_loss_coefficient: 1.45 kW/K}
  GS2: {role: gas_holder, capacity_m3: 4250 m³}
  S1: {role: separator, separator_type: belt_press, separation_efficiency: 47 %}
  HK2: {role: heating, target_temperature: 43 °C, heat_loss_coefficient: 3.03 kW/K}
  H1: {role: hydrolysis, V_liq: 330 m³, V_gas: 130 m³, T_ad: 39 °C}
  G2: {role: digestate_store, V_liq: 7410 m³, V_gas: 2570 m³, T_ad: 19.5 °C}
  P1: {role: pump, pump_type: progressive_cavity, Q_nom: 28 m³/h, pressure_head: 29 m}
  P2: {role: pump, pump_type: centrifugal, Q_nom: 29 m³/h, pressure_head: 29 m}
  G3: {role: digestate_store, V_liq: 6370 m³, V_gas: 2215 m³, T_ad: 26 °C}
  F3: {role: fermenter, V_liq: 2160 m³, V_gas: 865 m³, T_ad: 37 °C}
  F4: {role: fermenter, V_liq: 1710 m³, V_gas: 545 m³, T_ad: 39 °C}
  N2: {role: post_digester, V_liq: 3140 m³, V_gas: 735 m³, T_ad: 40.5 °C}
  H2: {role: hydrolysis, V_liq: 430 m³, V_gas: 130 m³, T_ad: 40 °C}
  HK3: {role: heating, target_temperature: 42.5 °C, heat_loss_coefficient: 0.74 kW/K}
  M2: {role: chp, P_el_nom: 1067 kW, eta_el: 41.7 %, eta_th: 42.2 %}
  P3: {role: pump, pump_type: piston, Q_nom: 42 m³/h, pressure_head: 19 m}
  F5: {role: fermenter, V_liq: 2710 m³, V_gas: 665 m³, T_ad: 37 °C}
  P4: {role: pump, pump_type: progressive_cavity, Q_nom: 59 m³/h, pressure_head: 34 m}
  N3: {role: post_digester, V_liq: 2130 m³, V_gas: 505 m³, T_ad: 39.5 °C}
  M3: {role: chp, P_el_nom: 1067 kW, eta_el: 41.9 %, eta_th: 43.4 %}
  R1: {role: mixer, mixer_type: jet, power_installed: 11 kW}
  R2: {role: mixer, mixer_type: paddle, power_installed: 13 kW}
  R3: {role: mixer, mixer_type: paddle, power_installed: 22 kW}
  R4: {role: mixer, mixer_type: jet, power_installed: 11 kW}
  R5: {role: mixer, mixer_type: paddle, power_installed: 22 kW}
  R6: {role: mixer, mixer_type: jet, power_installed: 17 kW}
  R7: {role: mixer, mixer_type: propeller, power_installed: 7.5 kW}
  R8: {role: mixer, mixer_type: paddle, power_installed: 18.5 kW}
  R9: {role: mixer, mixer_type: paddle, power_installed: 22 kW}
  R10: {role: mixer, mixer_type: paddle, power_installed: 22 kW}
agitators:
  R1: F1
  R2: N1
  R3: F2
  R4: H1
  R5: F3
  R6: F4
  R7: N2
  R8: H2
  R9: F5
  R10: N3
lines:
  liquid:
  - F4 -> P1 V21, N2, P3 V50
  - F2 -> N1
  - P4 V62 -> H2
  - S1 -> F3
  - N2 V48 -> G3, F5 V63, F3
  - G3, N1 -> P2 V38
  - N2 -> P4 V64
  - F5, P3 V51 -> N2
  - P1 V22 -> G1 V1
  - N2 -> P1 V23
  - P4 V65 -> F5
  - H2 V52, P1 V24, H1 -> F3
  - P1 V25 -> G3 V26, G2 V18, F4 V44
  - P3 V53 -> N3 V71
  - P1 V27, H2 V54 -> F2
  - F2 V14 -> P3 V55, P1 V29
  - P4 V66 -> F1
  - P1 V30, F1 -> N1 V10
  - P2 V39 -> S1
  - P3 V56, G1 V3, P2 V40 -> G2
  - F3 V41 -> N2 V49, P3 V57
  - S1 V16 -> G2, P4 V67, H1 V17
  - P2 V42 -> G3 V31
  - F5 -> P1 V32
  - F3 -> N3, P1 V33
  - P3 V58 -> G3 V34
  - N3 -> H2 V59
  - F5 V68 -> P3 V60
  - N3 -> P4 V69
  - N1 V11 -> S1
  - N3 -> G3 V36
  - P4 V70 -> F4 V47
  - H1 -> F1 V8
  - N1 -> P1 V37, G1 V6
  gas:
  - F2 -> G2
  - N1 V9 -> G2
  - N3 -> GS1
  - F3 -> G3
  - F5 -> GS2
  - F1 -> GS2 V12, GS1 V7
  - GS1, GS2 V13 -> M1 V2
  - N2 -> G3 V28
  - F4 V45 -> G2
  - GS2 -> M3
  - GS2 V15 -> M2
  - G2 -> GS2
  - H1 -> N2, G3
  - G3 V35 -> GS2
  - F2 -> GS2
  - H2 V61 -> N2
  - G1 V5 -> GS2
  - G2 V20, N2 -> GS1
  heat:
  - HK3 V43 -> H2, F5
  - HK1 -> N1, F1
  - HK2 -> N2, F2
  - M2 -> HK2
  - HK2 -> F4
  - HK2 -> F3, N3
  - HK2 V19 -> H1
  - M1 V4, M3 -> HK1
  - M2 -> HK3 V46
rechecked:
  F3.T_ad: 37 °C
  F4.T_ad: 39 °C
  M1.P_el_nom: 1067 kW
  N1.V_gas: 1245 m³
  N2.V_liq: 3140 m³
  R10.power_installed: 22 kW
closed: [V3, V7, V13, V17, V20, V23, V26, V44, V47, V49, V52, V55, V63, V66, V71]
