# The diagram's title block and legend.
diagram: {en: Piping diagram, de: Rohrleitungsplan}
as_built: {en: "as built, not to scale", de: "Bestand, ohne Maßstab"}
site: {en: "{0} biogas plant", de: "Biogasanlage {0}"}
legend: {en: Legend, de: Legende}
valve_open: {en: "valve, open", de: "Ventil, offen"}
valve_closed: {en: "valve, closed", de: "Ventil, geschlossen"}
tee: {en: "tee: joined", de: "T-Stück: verbunden"}
crossing: {en: "crossing: not joined", de: "Kreuzung: getrennt"}
inlet: {en: inlet of a unit, de: Zulauf eines Apparats}
manifold: {en: manifold of a unit, de: Verteiler eines Apparats}
agitators: {en: An agitator drawn in a tank is mounted in it., de: Ein im Behälter gezeichnetes Rührwerk ist dort eingebaut.}
values: {en: For values see the equipment list., de: Werte stehen in der Apparateliste.}

# The equipment list.
equipment: {en: Equipment list, de: Apparateliste}
page: {en: "Page {0} of {1}", de: "Seite {0} von {1}"}
tag: {en: Tag, de: Kennung}
name: {en: Equipment, de: Apparat}
rechecked: {en: Noted on site, de: Vor Ort notiert}
ration: {en: "Daily ration: {0}.", de: "Tagesration: {0}."}
maize_silage: {en: "{0} t of maize silage", de: "{0} t Maissilage"}
grass_silage: {en: "{0} t of grass silage", de: "{0} t Grassilage"}
cattle_slurry: {en: "{0} t of cattle slurry", de: "{0} t Rindergülle"}
pig_slurry: {en: "{0} t of pig slurry", de: "{0} t Schweinegülle"}
solid_manure: {en: "{0} t of solid manure", de: "{0} t Festmist"}
food_waste: {en: "{0} t of food waste", de: "{0} t Speisereste"}

# The line and valve list.
line_list:
  en: "Line list, as built. A valve in brackets stands in the branch of the unit before it.\nLine | Medium | From | To"
  de: "Leitungsliste, Bestand. Ein Ventil in Klammern sitzt im Abzweig des davor genannten Apparats.\nLeitung | Medium | Von | Nach"
valve_list: {en: "Valve list\nValve | Position", de: "Ventilliste\nVentil | Stellung"}
agitator_list: {en: "Agitators\nAgitator | Mounted in", de: "Rührwerke\nRührwerk | Eingebaut in"}
open: {en: open, de: offen}
closed: {en: closed, de: geschlossen}
stained: {en: "[unreadable under a stain]", de: "[unter einem Fleck unleserlich]"}
