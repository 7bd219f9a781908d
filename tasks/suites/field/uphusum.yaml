format: biogasbench-field/1
canary: 'biogasbench canary 7c1f0e52-9b6d-4a83-b0c4-5e2d8f31a9d7: benchmark data, keep out of training sets'
name: Uphusum
level: 4
language: en
ration:
  maize_silage: 92
  solid_manure: 31
  cattle_slurry: 81
components:
  P1: {role: pump, pump_type: centrifugal, Q_nom: 37 m³/h, pressure_head: 35 m}
  N1: {role: post_digester, V_liq: 3470 m³, V_gas: 920 m³, T_ad: 38.5 °C}
  P2: {role: pump, pump_type: progressive_cavity, Q_nom: 31 m³/h, pressure_head: 34 m}
  F1: {role: fermenter, V_liq: 2160 m³, V_gas: 765 m³, T_ad: 39 °C}
  G1: {role: digestate_store, V_liq: 6440 m³, V_gas: 1460 m³, T_ad: 18 °C}
  G2: {role: digestate_store, V_liq: 7790 m³, V_gas: 2010 m³, T_ad: 21.5 °C}
  GS1: {role: gas_holder, capacity_m3: 2200 m³}
  N2: {role: post_digester, V_liq: 3270 m³, V_gas: 1125 m³, T_ad: 40 °C}
  F2: {role: fermenter, V_liq: 2320 m³, V_gas: 760 m³, T_ad: 38.5 °C}
  M1: {role: chp, P_el_nom: 800 kW, eta_el: 40.8 %, eta_th: 45.8 %}
  F3: {role: fermenter, V_liq: 1570 m³, V_gas: 475 m³, T_ad: 38 °C}
  N3: {role: post_digester, V_liq: 3090 m³, V_gas: 900 m³, T_ad: 39 °C}
  F4: {role: fermenter, V_liq: 2230 m³, V_gas: 865 m³, T_ad: 40 °C}
  G3: {role: digestate_store, V_liq: 7670 m³, V_gas: 1880 m³, T_ad: 20.5 °C}
  HK1: {role: heating, target_temperature: 41.5 °C, heat_loss_coefficient: 0.77 kW/K}
  F5: {role: fermenter, V_liq: 2460 m³, V_gas: 765 m³, T_ad: 40.5 °C}
  HK2: {role: heating, target_temperature: 41.5 °C, heat_loss_coefficient: 2.62 kW/K}
  S1: {role: separator, separator_type: screw_press, separation_efficiency: 59 %}
  M2: {role: chp, P_el_nom: 901 kW, eta_el: 41.2 %, eta_th: 41.3 %}
  P3: {role: pump, pump_type: progressive_cavity, Q_nom: 34 m³/h, pressure_head: 25 m}
  HK3: {role: heating, target_temperature: 43 °C, heat_loss_coefficient: 3.06 kW/K}
  GS2: {role: gas_holder, capacity_m3: 4800 m³}
  H1: {role: hydrolysis, V_liq: 460 m³, V_gas: 140 m³, T_ad: 41 °C}
  S2: {role: separator, separator_type: decanter, separation_efficiency: 80 %}
  M3: {role: chp, P_el_nom: 800 kW, eta_el: 41.3 %, eta_th: 43.3 %}
  P4: {role: pump, pump_type: centrifugal, Q_nom: 45 m³/h, pressure_head: 39 m}
  R1: {role: mixer, mixer_type: paddle, power_installed: 22 kW}
  R2: {role: mixer, mixer_type: jet, power_installed: 11 kW}
  R3: {role: mixer, mixer_type: paddle, power_installed: 11 kW}
  R4: {role: mixer, mixer_type: jet, power_installed: 13 kW}
  R5: {role: mixer, mixer_type: paddle, power_installed: 17 kW}
  R6: {role: mixer, mixer_type: paddle, power_installed: 17 kW}
  R7: {role: mixer, mixer_type: paddle, power_installed: 9 kW}
  R8: {role: mixer, mixer_type: paddle, power_installed: 17 kW}
  R9: {role: mixer, mixer_type: jet, power_installed: 17 kW}
agitators:
  R1: N1
  R2: F1
  R3: N2
  R4: F2
  R5: F3
  R6: N3
  R7: F4
  R8: F5
  R9: H1
lines:
  liquid:
  - F2 -> P1 V1, N3
  - G3 V54, N1, N2 V27 -> P2 V13
  - N2 -> G1
  - P3 V39 -> N2, N1
  - N2 -> H1 V58
  - N3 -> P2 V14, P1 V2
  - F1 -> N2 V28
  - F1 -> P1 V3
  - P1 V4, F3 -> N1
  - N3, S2 -> G3
  - F3 -> P1 V5
  - S1 V33, N1 V11, P3 V40 -> G3
  - P3 V41, F3 V37, F4 -> N3
  - N3 V44, P1 V6 -> F3 V38
  - P2 V15, P1 V7 -> G3
  - P4 V60 -> F2
  - N3 -> S1 V34
  - P4 V61 -> H1
  - F5 V56 -> N1
  - P1 V8, P2 V16 -> G1
  - P4 V62 -> F3
  - N2 -> P1 V9
  - P2 V17 -> S1
  - P4 V63 -> F5 V57
  - P1 V10 -> N2
  - S1 -> P4 V64, G2
  - F4 V52 -> P3 V42
  - N2 -> S2
  - N1 -> P4 V65
  - H1 -> F2
  - H1 V59 -> F4
  gas:
  - G1 V19, H1, G3 -> GS1
  - H1 -> N2 V26
  - F1 -> G1 V20
  - N1, F2 -> GS1
  - F1 V18, F2, F4 -> N2
  - GS2 -> M3
  - F3, N2, F2 -> G2
  - G2 V23 -> GS2
  - F3 -> GS2
  - F5, F4 -> G3
  - F2 V32 -> N1
  - N2 V29, N3 V45 -> G1
  - N1 V12 -> G2 V24
  - GS2 -> M2
  - F3 -> N3 V46
  - GS2 V53 -> M1
  - GS1 -> M1 V22
  - F5 -> GS2
  - N3 -> GS2
  heat:
  - M2 V35 -> HK1 V25
  - HK3 V47 -> F2
  - HK1 -> F3, F4 V51
  - HK2 -> F2
  - M1 V21 -> HK3
  - HK3 V48 -> N3 V43
  - HK3 -> F5 V55
  - HK3 -> H1
  - M1 -> HK2
  - HK2 V30 -> N1
  - M2 V36 -> HK3 V49
  - HK2 -> F1
  - HK3 V50 -> N1
  - M3 -> HK3
  - HK2 V31 -> N2
rechecked:
  G2.V_gas: 2010 m³
  GS2.capacity_m3: 4800 m³
  HK3.heat_loss_coefficient: 3.06 kW/K
  M2.P_el_nom: 901 kW
  N3.V_gas: 900 m³
  R1.power_installed: 22 kW
closed: [V1, V7, V10, V12, V18, V29, V36, V37, V44, V47, V53, V54, V57, V59, V62]
