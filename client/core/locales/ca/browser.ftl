## What the server says for the page: who invites, and why it refuses

invitation-game = { $name } et convida a jugar a { $game }
invitation-cup = { $name } et convida a jugar una copa
invitation-lobby = { $name } et convida a jugar
refusal-full = Ara mateix no hi ha lloc
refusal-banned = No pots entrar
refusal-other = No ha funcionat
refusal-again = Torna-ho a provar
refusal-waiting = Aquesta pàgina ho continua provant sola.

## Only in a browser

ask-name = El teu nom:
page-bad-code = Aquest enllaç no acaba en un codi de sala, que té sis lletres i xifres. Potser està tallat.
page-left = Has sortit d'arcade.
page-older = Aquesta pàgina és més antiga que el servidor, que s'ha actualitzat.
page-crashed = El joc ha fallat. El teu lloc es guarda mig minut.
page-again = Torna a entrar
page-lobby = Mira totes les sales
page-full-screen = pantalla completa
page-called = Et toca!
page-no-files = una pàgina web no pot obrir els teus fitxers
page-no-storage = aquest navegador no deixa que la pàgina desi res
page-replay-too-long = ocupa més de { $size } MB

## In place of the terminal's messages with the same ids

hint-keep = desa la repetició
replay-kept = La repetició és a les teves baixades. Es veu amb `arcade replay FITXER`.
gif-saved = { $file } és a les teves baixades.
ask-quit-work = Vols sortir? Abans es baixa el teu tauler.
work-saved = El teu tauler és a les teves baixades: { $file }
life-saved = { $file } és a les teves baixades.
hint-copy = copia l'enllaç
invite-copied = Enllaç copiat.
cup-recap-copied = Resum copiat.
notice-tls-required = Aquest servidor només accepta connexions xifrades. Posa https:// en lloc de http:// a l'enllaç.
dial-dropped = El servidor de { $address } no respon. Comprova la connexió, i que l'amfitrió encara el té engegat.
dial-silent = La pàgina es carrega des de { $address }, però el joc no s'hi pot connectar. Potser un proxy o un tallafoc no deixa passar WebSockets.
setting-name-about = El que veuen els altres
setting-ascii-about = Lletres en lloc de blocs
setting-sound-about = Efectes
scores-elsewhere = Teves
