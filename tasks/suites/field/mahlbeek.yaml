format: biogasbench-field/1
canary: 'biogasbench canary 7c1f0e52-9b6d-4a83-b0c4-5e2d8f31a9d7: benchmark data, keep out of training sets'
name: Mahlbeek
level: 3
language: en
ration:
  food_waste: 80
  maize_silage: 36
  cattle_slurry: 29
components:
  M1: {role: chp, P_el_nom: 400 kW, eta_el: 39.5 %, eta_th: 43.9 %}
  P1: {role: pump, pump_type: piston, Q_nom: 49 m³/h, pressure_head: 30 m}
  F1: {role: fermenter, V_liq: 2370 m³, V_gas: 605 m³, T_ad: 37.5 °C}
  F2: {role: fermenter, V_liq: 2300 m³, V_gas: 665 m³, T_ad: 39.5 °C}
  G1: {role: digestate_store, V_liq: 7440 m³, V_gas: 2735 m³, T_ad: 20 °C}
  HK1: {role: heating, target_temperature: 43 °C, heat_loss_coefficient: 1.93 kW/K}
  K1: {role: boiler, P_th_nom: 180 kW, efficiency: 94 %, fuel_type: dual}
  N1: {role: post_digester, V_liq: 2610 m³, V_gas: 875 m³, T_ad: 40.5 °C}
  H1: {role: hydrolysis, V_liq: 460 m³, V_gas: 165 m³, T_ad: 41 °C}
  N2: {role: post_digester, V_liq: 2420 m³, V_gas: 960 m³, T_ad: 39.5 °C}
  S1: {role: separator, separator_type: decanter, separation_efficiency: 76 %}
  A1: {role: upgrading, capacity_m3h: 470 m³/h, ch4_recovery: 99.4 %, ch4_content_in: 54 %, ch4_content_out: 98.3 %}
  HK2: {role: heating, target_temperature: 40.5 °C, heat_loss_coefficient: 1.48 kW/K}
  F3: {role: fermenter, V_liq: 2060 m³, V_gas: 690 m³, T_ad: 39.5 °C}
  P2: {role: pump, pump_type: progressive_cavity, Q_nom: 35 m³/h, pressure_head: 25 m}
  M2: {role: chp, P_el_nom: 365 kW, eta_el: 39.8 %, eta_th: 44.1 %}
  GS1: {role: gas_holder, capacity_m3: 1350 m³}
  G2: {role: digestate_store, V_liq: 7740 m³, V_gas: 1770 m³, T_ad: 23 °C}
  R1: {role: mixer, mixer_type: paddle, power_installed: 7.5 kW}
  R2: {role: mixer, mixer_type: paddle, power_installed: 13 kW}
  R3: {role: mixer, mixer_type: propeller, power_installed: 7.5 kW}
  R4: {role: mixer, mixer_type: paddle, power_installed: 7.5 kW}
  R5: {role: mixer, mixer_type: jet, power_installed: 13 kW}
  R6: {role: mixer, mixer_type: jet, power_installed: 13 kW}
agitators:
  R1: F1
  R2: F2
  R3: N1
  R4: H1
  R5: N2
  R6: F3
lines:
  liquid:
  - S1 -> F3
  - S1 V19 -> F2 V9
  - N2, F1 V2, N1 V17 -> P1 V3
  - F3 -> N2 V26
  - N1 -> S1
  - G1, N1 -> P2 V28
  - G2 -> P2 V29
  - S1 V20, P2 V30 -> G1
  - F1, P1 V4 -> N1
  - P1 V5 -> G1 V13
  - N1, S1 V21, G1 V14 -> G2 V37
  - H1 -> F1
  - P1 V6 -> G2, N2, F1
  - P1 V7 -> F2
  - F3 -> P1 V8
  - P2 V31 -> G2 V38
  - F2 -> N2
  - N2 -> P2 V32
  - N1 -> F3 V35
  - P2 V33 -> S1
  - N2 V27 -> G2
  gas:
  - F1 -> GS1
  - H1 V22 -> GS1 V39
  - F3 -> G2
  - G1, F2, G2 -> GS1
  - GS1 -> A1, K1 V15
  - H1, F3 V34 -> N2
  - GS1 -> M2 V36
  - F1 -> G2
  - N2 -> G1
  - GS1 -> M1
  - F3, F2 V10 -> N1
  - N1 V18 -> G1
  - F3 -> G1
  heat:
  - M2, K1, M1 -> HK2 V24
  - K1 V16 -> HK1 V11
  - HK2 -> F3
  - HK1 V12 -> F1, H1 V23, F2
  - HK1 -> N1
  - HK2 -> N2
  - M1 V1 -> HK1
  - HK2 V25 -> F2
rechecked:
  A1.capacity_m3h: 470 m³/h
  F3.V_liq: 2060 m³
  HK1.heat_loss_coefficient: 1.93 kW/K
  N2.V_liq: 2420 m³
  R4.power_installed: 7.5 kW
closed: [V2, V10, V11, V13, V17, V19, V21, V25, V34, V35]
