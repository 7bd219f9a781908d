place_starts: [Ahren, Amsel, Bern, Birken, Brink, Dachs, Distel, Dorn, Eiben, Elster, Erlen, Falken, Farn, Finken, Gersten, Ginster, Hafer, Hasel, Heller, Holler, Immen, Kiebitz, Klee, Kranich, Lerchen, Linden, Moos, Nessel, Otter, Quell, Reiher, Roggen, Schlehen, Sperber, Tannen, Ulmen, Wachtel, Weiden, Wolken, Zeisig]
place_ends: [anger, bruch, eck, furt, grund, hagen, horst, kamp, loh, marsch, ried, rode, stedt, wisch, werder]

# `per_kw` is each substrate's daily amount for one kW of electrical output.
substrates:
  slurry:
    per_kw: [0.2, 0.02]
    feed:
      en: "It is fed about {} m³ of cattle slurry and {} t of solid manure a day."
      de: "Eingesetzt werden täglich etwa {} m³ Rindergülle und {} t Festmist."
    about:
      - {en: "The site belongs to a dairy farm.", de: "Der Standort gehört zu einem Milchviehbetrieb."}
      - {en: "The plant stands right behind the cowshed.", de: "Die Anlage steht direkt hinter dem Kuhstall."}
      - {en: "Two neighbouring cattle farms share the plant.", de: "Zwei benachbarte Rinderhalter teilen sich die Anlage."}
  crops:
    per_kw: [0.038, 0.012, 0.025]
    feed:
      en: "The daily ration is about {} t of maize silage, {} t of grass silage and {} m³ of pig slurry."
      de: "Die Tagesration liegt bei etwa {} t Maissilage, {} t Grassilage und {} m³ Schweinegülle."
    about:
      - {en: "A cooperative of arable farms runs the site.", de: "Eine Genossenschaft von Ackerbaubetrieben betreibt den Standort."}
      - {en: "The site lies among the fields that supply it.", de: "Der Standort liegt inmitten der Flächen, die ihn versorgen."}
      - {en: "The plant stands on the grounds of a former grain store.", de: "Die Anlage steht auf dem Gelände eines früheren Getreidelagers."}
  waste:
    per_kw: [0.05, 0.03]
    feed:
      en: "It takes in about {} t of food waste and {} t of vegetable residues a day."
      de: "Angenommen werden täglich etwa {} t Speisereste und {} t Gemüseabfälle."
    about:
      - {en: "The district's waste company runs the site.", de: "Der Entsorgungsbetrieb des Landkreises betreibt den Standort."}
      - {en: "The plant adjoins a cannery on an industrial estate.", de: "Die Anlage grenzt im Gewerbegebiet an eine Konservenfabrik."}
      - {en: "The site treats residues from the region's food industry.", de: "Der Standort verwertet Reststoffe aus der Lebensmittelwirtschaft der Region."}

purposes:
  - {en: "The bank wants a simulation before it extends the loan.", de: "Die Bank verlangt vor der Verlängerung des Kredits eine Simulation."}
  - {en: "A change of substrates is being considered for next year.", de: "Für das kommende Jahr wird ein Substratwechsel erwogen."}
  - {en: "The nearest houses are on the far side of a wood.", de: "Die nächste Wohnbebauung liegt jenseits eines Waldstücks."}
  - {en: "The ground is heavy clay with a high water table.", de: "Der Baugrund ist schwerer Lehm mit hohem Grundwasserstand."}
  - {en: "Access is by a single farm track.", de: "Die Zufahrt erfolgt über einen einspurigen Wirtschaftsweg."}
  - {en: "The insurer has asked for up-to-date plant data.", de: "Der Versicherer hat um aktuelle Anlagendaten gebeten."}
  - {en: "The owners want to know how much load the biology can take.", de: "Die Eigentümer möchten wissen, wie viel Belastung die Biologie verträgt."}
