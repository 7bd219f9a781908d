format: biogasbench-plant/1
canary: 'biogasbench canary 7c1f0e52-9b6d-4a83-b0c4-5e2d8f31a9d7: benchmark data, keep out of training sets'
name: Sandkrögen
tier: basic
look: {text: visit, sketch: scan, pdf: table}
about:
  en: The site lies among the fields that supply it. The ground is heavy clay with a high water table.
  de: Der Standort liegt inmitten der Flächen, die ihn versorgen. Der Baugrund ist schwerer Lehm mit hohem Grundwasserstand.
feed:
  en: The daily ration is about 6 t of maize silage, 2 t of grass silage and 4 m³ of pig slurry.
  de: Die Tagesration liegt bei etwa 6 t Maissilage, 2 t Grassilage und 4 m³ Schweinegülle.
components:
  F1: {role: fermenter, D: 13 m, H_wall: 6 m, fill_fraction: 88 %, V_gas: 120 m³, T_ad: 40.5 °C}
  N1: {role: post_digester, V_liq: 820 m³, V_gas: 115 m³, T_ad: 37.5 °C}
  G1: {role: digestate_store, D: 18 m, H_wall: 6 m, fill_fraction: 81 %, V_gas: 250 m³, T_ad: 26 °C}
  S1: {role: separator, separator_type: vibrating_screen, separation_efficiency: 28 %}
  M1: {role: chp, P_el_nom: 190 kW, eta_el: 38.1 %, eta_th: 46.3 %}
  HK1: {role: heating, target_temperature: 42.5 °C, heat_loss_coefficient: 0.47 kW/K}
  R1: {role: mixer, mixer_type: jet, power_installed: 11 kW}
  D1: {role: feeder}
connections:
  liquid:
  - F1 -> N1
  - N1 -> G1
  - G1 -> S1
  - D1 -> F1
  gas:
  - F1, N1, G1 -> M1
  heat:
  - HK1 -> F1
  - M1 -> HK1
  power:
  - R1 -> F1
withheld: [F1.V_gas, R1.mixer_type]
