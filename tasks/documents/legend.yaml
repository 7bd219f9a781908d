# What a model is told of an author's files, where their order alone does not say it.
file: {en: "file {file}", de: "Datei {file}"}
page: {en: "file {file}, page {page}", de: "Datei {file}, Seite {page}"}
picture: {en: "Picture {number}: {source}.", de: "Bild {number}: {source}."}
overview:
  en: "Picture {number}: {source}, as an overview of the whole sheet. Pictures {first} to {last} show the same sheet enlarged, as {rows} × {columns} tiles (rows × columns), row by row from the top left. Neighbouring tiles overlap, so what appears in several pictures exists only once."
  de: "Bild {number}: {source}, als Übersicht des ganzen Blatts. Die Bilder {first} bis {last} zeigen dasselbe Blatt vergrößert, in {rows} × {columns} Kacheln (Zeilen × Spalten), zeilenweise von links oben. Benachbarte Kacheln überlappen sich; was in mehreren Bildern erscheint, gibt es nur einmal."
unpictured:
  en: "Not attached as a picture, but counted as picture {number}: {source}."
  de: "Nicht als Bild angehängt, aber als Bild {number} gezählt: {source}."
heading: {en: "=== File {file} ===", de: "=== Datei {file} ==="}
