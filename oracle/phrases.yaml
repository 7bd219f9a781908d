# The oracle's own words.
liquid_routes: {en: The digestate flows like this, de: Das Gärsubstrat fließt so}
gas_routes: {en: The gas goes like this, de: Das Gas geht so}
heat_routes: {en: The heat goes like this, de: Die Wärme geht so}
power_routes: {en: The agitators sit in these tanks, de: Die Rührwerke sitzen in diesen Behältern}
no_routes: {en: I have no such connection on record, de: dazu ist mir keine Verbindung bekannt}
substrate_feed: {en: Feed, de: Fütterung}
source: {en: fed from, de: Zulauf aus}
affirm: {en: "yes", de: ja}
deny: {en: "no", de: nein}

present: {en: "The plant has: {names}.", de: "Vorhanden: {names}."}
absent: {en: "The plant has no {what}.", de: "{what}: gibt es auf der Anlage nicht."}
valve_open: {en: "Valve {tag} is open.", de: "Ventil {tag} ist offen."}
valve_closed: {en: "Valve {tag} is closed.", de: "Ventil {tag} ist geschlossen."}
roofs: {en: The tanks store gas in their own gas spaces., de: Die Behälter speichern Gas in ihrem eigenen Gasraum.}
ordered: {en: "{name} is part of the plant.", de: "{name} gehört zur Anlage."}
option: {en: "{name} was not ordered and is not part of the plant.", de: "{name} wurde nicht bestellt und gehört nicht zur Anlage."}
alternative: {en: "{name} was not ordered and is not part of the plant.", de: "{name} wurde nicht bestellt und gehört nicht zur Anlage."}
decommissioned: {en: "{name} is decommissioned and not part of the plant.", de: "{name} ist stillgelegt und gehört nicht zur Anlage."}

documents:
  en: The documents have that, as far as it applies to this plant. I only add what they leave out.
  de: Das steht in den Unterlagen, soweit es auf diese Anlage zutrifft. Ich ergänze nur, was dort fehlt.
documents_rest: {en: For anything else see the documents., de: Alles Weitere steht in den Unterlagen.}

no_such: {en: I know of no such component in the plant., de: Eine solche Komponente kenne ich in der Anlage nicht.}
offered: {en: "It has: {names}.", de: "Sie hat: {names}."}
lacking: {en: "{subject}: I have no figure for that.", de: "{subject}: Dazu habe ich keine Angabe."}
not_held: {en: I have no information on that., de: Dazu habe ich keine Angabe.}
not_on_record: {en: I have no such component on record., de: Eine solche Komponente steht nicht in meinen Unterlagen.}
rest_not_held: {en: I have no information on the rest of the question., de: Zum Rest der Frage habe ich keine Angabe.}
unread: {en: "I did not understand: {words}.", de: "Nicht verstanden habe ich: {words}."}
not_understood: {en: I did not understand the question., de: Die Frage habe ich nicht verstanden.}
be_specific:
  en: Please be specific, and name the quantity or connection that you need and its component.
  de: Bitte fragen Sie konkret, mit der Größe oder Verbindung, die Sie brauchen, und ihrer Komponente.
too_long:
  en: The question is longer than the limit of {limit} characters. Please split it.
  de: Die Frage ist länger als die erlaubten {limit} Zeichen. Bitte teilen Sie sie auf.
too_many_parts:
  en: The question has more than the limit of {limit} parts. Please split it.
  de: Die Frage hat mehr als die erlaubten {limit} Teile. Bitte teilen Sie sie auf.
