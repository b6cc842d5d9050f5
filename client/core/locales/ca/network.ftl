## Why a server could not be reached

dial-unknown-name = No es pot connectar amb { $address }: no s'ha trobat el nom { $detail }. Revisa que estigui ben escrit i que tinguis connexió.
dial-unreachable = No es pot connectar amb { $address }: { $detail }. Revisa que tinguis connexió.
dial-local-network = No es pot arribar a { $address }. Si aquell ordinador no és apagat, macOS ho bloqueja: activa el terminal a Configuració del Sistema, Privacitat i seguretat, Xarxa local.
dial-timed-out = S'ha esgotat el temps per connectar amb { $address }. Revisa l'adreça i que el tallafoc i el router de l'amfitrió deixin passar aquest port.
dial-refused = { $address } ha rebutjat la connexió. Revisa el port i que l'amfitrió tingui en marxa `arcade host` o `arcade serve`.
dial-only-this-machine = Aquesta adreça és la del teu ordinador; per jugar amb un amic, fes servir la invitació de la seva pantalla.
dial-only-that-network = Aquesta adreça només serveix a la xarxa de l'amfitrió; des de fora, demana a l'amfitrió que premi I per tenir una invitació que serveixi a tot arreu.
dial-silent = { $address } ha acceptat la connexió, però no ha respost. Està penjat o no és un servidor d'arcade; revisa el port.
dial-dropped = { $address } ha tancat la connexió sense dir res. Està ocupat o no és un servidor d'arcade; revisa el port i torna-ho a provar.
dial-no-tls = { $address } no és un servidor d'arcade: no parla TLS. Revisa el port. Per a un proxy sense xifratge, fes servir ws://{ $address }
dial-not-arcade = { $address } ha respost, però no és un servidor d'arcade. Revisa l'adreça i el port.
dial-web-server = { $address } és un servidor web o un proxy, i no hi respon arcade (HTTP { $detail }). Revisa el port i el camí. Si és l'enllaç d'un amfitrió, potser ha parat, o en té un altre.
dial-nothing-behind = El proxy o túnel de { $address } no té cap servidor d'arcade al darrere (HTTP { $detail }). Potser l'amfitrió ha parat, o té un altre enllaç: pregunta-li-ho.
dial-blocked = Un proxy o filtre no ha deixat passar la trucada a { $address } (HTTP { $detail }). Obre l'enllaç en un navegador per veure què demana.
dial-busy = El proxy o túnel de { $address } té massa trucades (HTTP 429). Prova-ho d'aquí a una estona.

## Certificates

dial-not-invited = El certificat de { $address } no és el de la invitació, així que pot ser un altre servidor. Demana una invitació nova a l'amfitrió.
dial-changed = El certificat de { $address } ha canviat des de l'última visita. Potser l'amfitrió ha reinstal·lat, o potser algú el suplanta. Entra amb una invitació nova de l'amfitrió, o esborra { $detail } per confiar-hi igualment.
dial-newer-pin = Un arcade més nou va desar el certificat de { $address } en un format que aquest no pot llegir. Actualitza arcade o entra amb una invitació de l'amfitrió. El fitxer és { $detail }.
dial-damaged-pin = El fitxer que desa el certificat de { $address } està malmès, i no es pot comprovar el servidor. Entra amb una invitació de l'amfitrió, o esborra { $detail } per tornar-hi a confiar.
profile-unreadable = Els servidors et poden prendre per algú nou: { $file } està malmès o és d'un arcade més nou. Restaura'l o actualitza per recuperar l'historial, o esborra'l.
dial-untrusted = El certificat de { $address } no és de confiança ({ $detail }). Si l'ha creat el mateix servidor, treu wss:// o fes servir la invitació de l'amfitrió.

## This machine

dial-cannot-host = No es pot engegar el servidor: { $cause }
terminal-needed = Aquesta ordre dibuixa una pantalla, així que l'entrada i la sortida han de ser un terminal. Per a scripts tens `arcade rooms`, `arcade scores` i `arcade life`.
suspended-host = Els teus convidats esperen fins que escriguis fg, o bg per continuar servint.
terminal-failed = No es pot fer servir aquest terminal: { $cause }

## The SSH door

ssh-password = Contrasenya d'aquest arcade:
ssh-only-the-game = Aquest servidor només executa el joc. Entra sense cap ordre, o amb el codi d'una sala, com ara K7QM2X.
ssh-way-back = No tens clau SSH. Per tornar com a tu, afegeix al final de l'ordre ssh -t: { $code }
ssh-bad-way-back = { $code } no és un codi d'aquest servidor. Torna'l a copiar, o treu-lo per entrar com algú nou.
ssh-terminal-needed = El joc necessita un terminal. Fes servir ssh -t.

## Through a relay. $address is the relay's.

connecting-by-relay = Buscant l'amfitrió pel relé de { $address }...
dial-relay-unreachable = No es pot arribar al relé de { $address }. Comprova la connexió, demana una altra invitació a l'amfitrió, o actualitza arcade.
dial-relay-failed = No es pot arribar a { $address }. { $detail }
dial-relay-full = El relé de { $address } és ple. Torna-ho a provar d'aquí a una estona.
dial-not-relay = El que respon a { $address } no és un relé d'arcade. Torna a demanar la invitació a l'amfitrió.
dial-host-offline = L'amfitrió no està connectat: el relé de { $address } respon, però no el troba. Demana-li que obri arcade, i torna a provar la mateixa invitació.
dial-wrong-key = Clau incorrecta: la de la invitació no és de cap amfitrió a { $address }. Demana una invitació nova.

## The LAN

nearby = { $count ->
    [0] Buscant partides en aquesta xarxa...
   *[other] En aquesta xarxa:
}
dial-wrong-clock = El rellotge d'aquest equip marca una data anterior al 1970. Posa'l a l'hora i torna-ho a provar.
other-server = En aquesta adreça hi ha un altre servidor que l'última vegada. Aquí ets nou.
ending-other-server = Un altre servidor ha ocupat aquesta adreça, i no se li ha enviat res. Demana la invitació al teu amfitrió.
