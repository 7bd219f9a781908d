format: biogasbench-plant/1
name: Werder
tier: hard
feed: {en: 70 t of maize silage a day., de: 70 t Maissilage am Tag.}
components:
  H1: {role: hydrolysis, L: 12 m, W: 6 m, H_wall: 5 m, fill_fraction: 80 %, V_gas: 60 m³, T_ad: 52 °C}
  F1: {role: fermenter, line: A, D: 22 m, H_wall: 8 m, fill_fraction: 91 %, V_gas: 540 m³, T_ad: 43.5 °C}
  N1: {role: post_digester, line: A, D: 25 m, H_wall: 8 m, freeboard: 0.75 m, V_gas: 775 m³, T_ad: 36.5 °C}
  F2: {role: fermenter, line: B, like: F1, H_wall: 7.5 m}
  N2: {role: post_digester, line: B, like: N1}
  F3: {role: fermenter, line: C, V_liq: 2400 m³, V_gas: 480 m³, T_ad: 41 °C}
  G1: {role: digestate_store, V_gross: 8000 m³, fill_fraction: 70 %, V_gas: 3625 m³, T_ad: 19.5 °C}
  GS1: {role: gas_holder, capacity_m3: 2600 m³}
  S1: {role: separator, separator_type: decanter, separation_efficiency: 68 %}
  P1: {role: pump, pump_type: centrifugal, Q_nom: 576 m³/d, pressure_head: 25 m}
  P2: {role: pump, pump_type: piston, Q_nom: 288 m³/d, pressure_head: 18 m}
  M1: {role: chp, P_el_nom: 1501 kW, P_th: 1431 kW, P_fuel: 3.515 MW}
  M2: {role: chp, P_el_nom: 530 kW, eta_el: 41.2 %, eta_th: 43.1 %}
  M3: {role: chp, status: option, P_el_nom: 250 kW, eta_el: 38 %, eta_th: 47 %}
  U1: {role: upgrading, capacity_m3h: 650 m³/h, ch4_recovery: 99.1 %, ch4_content_in: 53 %, ch4_content_out: 96 %}
  K1: {role: boiler, P_th_nom: 380 kW, efficiency: 93 %, fuel_type: biogas}
  HK1: {role: heating, target_temperature: 45 °C, heat_loss_coefficient: 2480 W/K}
  HK2: {role: heating, target_temperature: 38 °C, heat_loss_coefficient: 2.21 kW/K}
  R1: {role: mixer, mixer_type: jet, power_installed: 17 kW}
  R2: {role: mixer, mixer_type: paddle, power_installed: 13 kW}
  R3: {role: mixer, mixer_type: jet, power_installed: 22 kW}
  F4: {role: fermenter, status: decommissioned, V_liq: 720 m³, V_gas: 115 m³, T_ad: 38.5 °C}
connections:
  liquid: ['H1 -> F1, F2, F3', F1 -> N1 -> P1 -> S1 -> G1, F2 -> N2 -> P2 -> G1, F3 -> G1]
  gas: ['H1, F1, F2, F3, N1, N2, G1 -> GS1', 'GS1 -> M1, M2, U1, K1']
  heat: ['M1, K1 -> HK1 -> F1, F2', M2 -> HK2 -> N2]
  power: [R1 -> F1, R2 -> F2, R3 -> N2]
withheld: [G1.T_ad, G1.fill_fraction, M2.eta_el, R3.power_installed, gas_routing]
