format: biogasbench-field/1
canary: 'biogasbench canary 7c1f0e52-9b6d-4a83-b0c4-5e2d8f31a9d7: benchmark data, keep out of training sets'
name: Varrelau
level: 4
language: de
ration:
  food_waste: 85
  maize_silage: 39
  cattle_slurry: 31
components:
  P1: {role: pump, pump_type: piston, Q_nom: 44 m³/h, pressure_head: 31 m}
  GS1: {role: gas_holder, capacity_m3: 1700 m³}
  G1: {role: digestate_store, V_liq: 6750 m³, V_gas: 1565 m³, T_ad: 20.5 °C}
  P2: {role: pump, pump_type: centrifugal, Q_nom: 42 m³/h, pressure_head: 30 m}
  F1: {role: fermenter, V_liq: 1790 m³, V_gas: 430 m³, T_ad: 39 °C}
  S1: {role: separator, separator_type: decanter, separation_efficiency: 76 %}
  F2: {role: fermenter, V_liq: 2240 m³, V_gas: 610 m³, T_ad: 39 °C}
  M1: {role: chp, P_el_nom: 330 kW, eta_el: 39.5 %, eta_th: 43.9 %}
  N1: {role: post_digester, V_liq: 2450 m³, V_gas: 950 m³, T_ad: 40 °C}
  G2: {role: digestate_store, V_liq: 6970 m³, V_gas: 2675 m³, T_ad: 24.5 °C}
  HK1: {role: heating, target_temperature: 43.5 °C, heat_loss_coefficient: 1.95 kW/K}
  P3: {role: pump, pump_type: progressive_cavity, Q_nom: 22 m³/h, pressure_head: 20 m}
  K1: {role: boiler, P_th_nom: 160 kW, efficiency: 94 %, fuel_type: dual}
  H1: {role: hydrolysis, V_liq: 420 m³, V_gas: 125 m³, T_ad: 38 °C}
  F3: {role: fermenter, V_liq: 2350 m³, V_gas: 745 m³, T_ad: 39 °C}
  M2: {role: chp, P_el_nom: 400 kW, eta_el: 39.2 %, eta_th: 45.4 %}
  N2: {role: post_digester, V_liq: 2490 m³, V_gas: 690 m³, T_ad: 41 °C}
  HK2: {role: heating, target_temperature: 43 °C, heat_loss_coefficient: 1.77 kW/K}
  GS2: {role: gas_holder, capacity_m3: 2050 m³}
  M3: {role: chp, P_el_nom: 450 kW, eta_el: 39.3 %, eta_th: 45.5 %}
  F4: {role: fermenter, V_liq: 1690 m³, V_gas: 400 m³, T_ad: 37.5 °C}
  N3: {role: post_digester, V_liq: 2130 m³, V_gas: 570 m³, T_ad: 39.5 °C}
  A1: {role: upgrading, capacity_m3h: 290 m³/h, ch4_recovery: 98.6 %, ch4_content_in: 52 %, ch4_content_out: 98.5 %}
  HK3: {role: heating, target_temperature: 41 °C, heat_loss_coefficient: 1.26 kW/K}
  S2: {role: separator, separator_type: decanter, separation_efficiency: 81 %}
  P4: {role: pump, pump_type: centrifugal, Q_nom: 53 m³/h, pressure_head: 33 m}
  R1: {role: mixer, mixer_type: paddle, power_installed: 18.5 kW}
  R2: {role: mixer, mixer_type: propeller, power_installed: 17 kW}
  R3: {role: mixer, mixer_type: jet, power_installed: 11 kW}
  R4: {role: mixer, mixer_type: paddle, power_installed: 13 kW}
  R5: {role: mixer, mixer_type: paddle, power_installed: 13 kW}
  R6: {role: mixer, mixer_type: paddle, power_installed: 11 kW}
  R7: {role: mixer, mixer_type: propeller, power_installed: 7.5 kW}
  R8: {role: mixer, mixer_type: propeller, power_installed: 7.5 kW}
agitators:
  R1: F1
  R2: F2
  R3: N1
  R4: H1
  R5: F3
  R6: N2
  R7: F4
  R8: N3
lines:
  liquid:
  - S2 -> P4 V59, F4
  - P1 V1 -> F2 V21
  - F4 -> N2 V46
  - F1 V12, F2 -> P3 V28
  - P1 V2 -> N1
  - P1 V3 -> G1
  - F3 V40 -> N2 V47
  - G1 V8 -> P2 V15, G2 V32
  - P2 V16 -> S1, G2
  - G2 -> P2 V17
  - H1 -> F3, F2 V22
  - N1, N3 -> G2
  - P1 V4, S1 -> G2
  - P3 V29 -> N2 V49, G1 V9
  - N1 -> P2 V18
  - P4 V60 -> F2, F4
  - P3 V30 -> N1 V25, G2
  - F3 V42, F2 -> N1 V26
  - N1 -> P1 V5
  - N3 -> S2
  - F3 -> P3 V31, N3 V56
  - F1, F2 -> P1 V6
  - N1, N3 -> P4 V61
  - P1 V7 -> F1 V14, F4
  - P4 V62 -> H1 V37, F3 V43
  - P2 V19 -> G1
  - F1 -> N2
  - N1 V27 -> S1 V20
  - S2 -> G2 V34
  - N2 V51 -> G1 V10
  - N3 V57 -> F4
  - N1 -> F2
  - N2 -> S2
  gas:
  - F1 -> GS1
  - N3 -> GS2 V44
  - F3 V41, F4 V53 -> GS2
  - H1 V36, G1, F2 -> GS1
  - N1 V24 -> G2 V33
  - N2 V48 -> GS2
  - F2 -> GS2
  - GS1 -> M2
  - G2 -> GS2 V45
  - F3 -> N2 V50
  - GS2 -> M3
  - GS2 -> A1
  - H1 -> GS2
  - H1 V38 -> N2
  - GS2 -> K1
  - GS2 -> M1
  - GS1 V11 -> M3
  - F4 -> G2
  - H1 -> N1
  - F4 V54 -> N3 V58
  - GS1 -> M1 V23
  - F4 -> N2
  heat:
  - HK3 -> H1 V35, F4, N3 V55
  - HK2 -> N1, F3
  - M2 -> HK1
  - HK1 -> F1
  - HK2 V39 -> F1 V13
  - HK2 -> N3
  - HK1 -> N2
  - K1 -> HK2
  - M3 -> HK3
  - M2 -> HK2
  - HK1 -> F2
  - HK1 -> N3
  - M1 -> HK3 V52
rechecked:
  F1.V_gas: 430 m³
  F4.T_ad: 37.5 °C
  M2.P_el_nom: 400 kW
  P2.pressure_head: 34 m
  R1.power_installed: 18.5 kW
  R3.power_installed: 11 kW
closed: [V9, V11, V14, V22, V23, V31, V32, V36, V39, V42, V43, V49, V50, V53, V54]
blank: [G1.V_liq]
