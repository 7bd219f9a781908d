format: biogasbench-field/1
canary: 'biogasbench canary 7c1f0e52-9b6d-4a83-b0c4-5e2d8f31a9d7: benchmark data, keep out of training sets'
name: Ohlenstieg
level: 3
language: de
ration:
  food_waste: 66
  maize_silage: 30
  cattle_slurry: 24
components:
  S1: {role: separator, separator_type: screw_press, separation_efficiency: 56 %}
  HK1: {role: heating, target_temperature: 43 °C, heat_loss_coefficient: 1.86 kW/K}
  N1: {role: post_digester, V_liq: 3330 m³, V_gas: 1220 m³, T_ad: 40.5 °C}
  P1: {role: pump, pump_type: progressive_cavity, Q_nom: 36 m³/h, pressure_head: 20 m}
  P2: {role: pump, pump_type: progressive_cavity, Q_nom: 24 m³/h, pressure_head: 26 m}
  N2: {role: post_digester, V_liq: 2350 m³, V_gas: 690 m³, T_ad: 37 °C}
  GS1: {role: gas_holder, capacity_m3: 2800 m³}
  H1: {role: hydrolysis, V_liq: 340 m³, V_gas: 85 m³, T_ad: 37 °C}
  F1: {role: fermenter, V_liq: 2820 m³, V_gas: 920 m³, T_ad: 38.5 °C}
  HK2: {role: heating, target_temperature: 40.5 °C, heat_loss_coefficient: 1.61 kW/K}
  K1: {role: boiler, P_th_nom: 410 kW, efficiency: 87 %, fuel_type: biogas}
  G1: {role: digestate_store, V_liq: 8730 m³, V_gas: 2115 m³, T_ad: 24 °C}
  M1: {role: chp, P_el_nom: 549 kW, eta_el: 40.5 %, eta_th: 45 %}
  P3: {role: pump, pump_type: piston, Q_nom: 45 m³/h, pressure_head: 21 m}
  F2: {role: fermenter, V_liq: 1580 m³, V_gas: 550 m³, T_ad: 39.5 °C}
  F3: {role: fermenter, V_liq: 2740 m³, V_gas: 1030 m³, T_ad: 40 °C}
  M2: {role: chp, P_el_nom: 800 kW, eta_el: 41.9 %, eta_th: 41.9 %}
  G2: {role: digestate_store, V_liq: 7000 m³, V_gas: 1710 m³, T_ad: 25 °C}
  R1: {role: mixer, mixer_type: jet, power_installed: 13 kW}
  R2: {role: mixer, mixer_type: jet, power_installed: 22 kW}
  R3: {role: mixer, mixer_type: propeller, power_installed: 17 kW}
  R4: {role: mixer, mixer_type: paddle, power_installed: 7.5 kW}
  R5: {role: mixer, mixer_type: propeller, power_installed: 7.5 kW}
  R6: {role: mixer, mixer_type: paddle, power_installed: 13 kW}
agitators:
  R1: N1
  R2: N2
  R3: H1
  R4: F1
  R5: F2
  R6: F3
lines:
  liquid:
  - N2 -> F2, S1
  - P1 V9 -> G1 V27, F3 V31
  - P3 V33, S1 -> G1
  - P3 V34 -> G2 V37
  - F2 V29, N1 V2 -> P1 V10
  - P1 V11 -> F2, N1 V3, N2
  - F3, F2 -> P3 V35
  - P2 V16 -> G1, G2 V38
  - N2 -> G2, P1 V12
  - N2 -> G1, F3 V32
  - N2 -> P2 V17
  - N1 V4 -> G1
  - F3, F2 -> N2
  - P1 V13 -> F1 V24
  - P2 V18 -> S1
  - P3 V36 -> N1
  - H1 V15 -> F2
  - G1 -> P2 V19
  - N1 V5 -> P2 V20, G2, S1 V1
  - F1 -> N2 V8
  - F1 -> N1 V6
  gas:
  - F3 -> G2
  - N2 -> GS1, G2
  - F1 V21 -> N1
  - G1 -> GS1
  - H1 -> N2
  - F1 V25 -> G1
  - N1, G2 V39 -> GS1
  - N1, F2 V30 -> G2
  - GS1 -> M2, M1, K1
  heat:
  - K1 V28, M2 V40 -> HK1
  - HK2 -> F2, F1 V22
  - M2, M1, K1 -> HK2 V26
  - HK1 -> F3, N1, H1 V14
  - HK1 V7 -> F1 V23
  - HK2 -> N2
rechecked:
  G2.V_gas: 1710 m³
  GS1.capacity_m3: 2800 m³
  N1.T_ad: 40.5 °C
  N2.V_liq: 2350 m³
  P1.Q_nom: 36 m³/h
closed: [V1, V3, V12, V20, V21, V22, V24, V28, V31, V32]
