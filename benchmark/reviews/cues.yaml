# How the checks of an explanation read English and German prose: regular expressions, verbose and
# blind to case. Where they are unsure they let the text pass, as a sound answer must not be rejected.
abbreviation: |
  \b(?: e\.g | i\.e | z\.\s?B | d\.\s?h | u\.\s?a | approx | ca | vs | cf | etc | no | nr | incl | inkl
      | max | min | bzw | ggf | vgl | evtl | el | th | fig | abb )\.
  | \b(?: der | die | das | dem | den | im | am | beim | zum | zur )\s\d\d?\.
sentence_end: |
  (?<=[.!?])["”“')]*\s+(?=["„“'`(]?(?-i:[A-ZÄÖÜ]))
clause_end: |
  [;:,\n]\s | \n | \b(?: but | while | whereas | although | because | aber | während | obwohl | weil )\b

# A program may call a component "A" or "tank", which in prose is no sure id.
id: |
  \b[^\W\d]\w*?[\d_]\w*
fault: |
  \b(?: wrong | incorrect(?:ly)? | faulty | missing | omit(?:s|ted) | forg[eo]ts? | left\sout | invented
      | too\s(?: high | low | large | small )
      | falsch\w* | fehlerhaft\w* | fehlt | fehlen | vergessen | erfunden | zu\s(?: hoch | niedrig | groß | klein ) )\b
# The fault is denied or only asked about, or it is one of the input and not of the plant.
excuse: |
  \b(?: no | not | nothing | never | neither | none | without | whether | if | correct(?:ly)? | right
      | nicht | nichts | kein\w* | ohne | ob | korrekt | richtig
      | description | input | prompt | text | sketch | drawing | document | task | oracle | ask\w*
      | beschreibung | skizze | zeichnung | dokument | aufgabe | orakel | \w*frag\w* )\b | n['’]t\b
# A component that is named as a source, a place or a comparison.
bystander: |
  \b(?: from | to | like | unlike | than | as | after | before | behind | between | with | that\sof
      | copied | used | reused | took | aus | wie | als | nach | vor | hinter | zwischen | mit | zum | zur )
  (?:\s+\W?\w+){1,3}

nothing_scored: |
  \b(?: no | not | nothing | never | none | cannot | without | nicht | nichts | kein\w* | ohne | \w+n['’]t )\b
  [^.\n]{0,80} \b(?: scor | grad | evaluat | assess | compar | bewert | gewertet | vergl )
  | \b(?: unscored | unbewertet | scor\w+\s(?: nothing | \w+\s(?:not|never) ) )\b
faultless: |
  \b(?: (?: has | have | are | were | contains )\sno\s(?: faults? | errors | mistakes )
      | plant\s(?: is | was )\s(?: correct | right | faultless ) | (?: hat | enthält )\skeine\sFehler | fehlerfrei )\b
doubt: |
  \b(?: not | cannot | whether | if | unknown | unclear | may | might | means? | nicht | ob | unklar | unbekannt )\b
  | n['’]t\b
