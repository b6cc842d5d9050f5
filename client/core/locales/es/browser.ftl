## What the server says for the page: who invites, and why it refuses

invitation-game = { $name } te invita a jugar a { $game }
invitation-cup = { $name } te invita a jugar una copa
invitation-lobby = { $name } te invita a jugar
refusal-full = Ahora mismo no hay sitio
refusal-banned = No puedes entrar
refusal-other = No ha funcionado
refusal-again = Volver a intentarlo
refusal-waiting = Esta página lo sigue intentando sola.

## Only in a browser

ask-name = Tu nombre:
page-bad-code = Este enlace no termina en un código de sala, que tiene seis letras y cifras. Puede que esté cortado.
page-left = Has salido de arcade.
page-older = Esta página es más antigua que el servidor, que se ha actualizado.
page-crashed = El juego ha fallado. Tu sitio se guarda medio minuto.
page-again = Volver a entrar
page-lobby = Ver todas las salas
page-full-screen = pantalla completa
page-called = ¡Te toca!
page-no-files = una página web no puede abrir tus archivos
page-no-storage = este navegador no deja que la página guarde nada
page-replay-too-long = ocupa más de { $size } MB

## In place of the terminal's messages with the same ids

hint-keep = guardar repetición
replay-kept = La repetición está en tus descargas. Se ve con `arcade replay ARCHIVO`.
gif-saved = { $file } está en tus descargas.
ask-quit-work = ¿Salir? Antes se descarga tu tablero.
work-saved = Tu tablero está en tus descargas: { $file }
life-saved = { $file } está en tus descargas.
hint-copy = copiar enlace
invite-copied = Enlace copiado.
cup-recap-copied = Resumen copiado.
notice-tls-required = Este servidor solo acepta conexiones cifradas. Pon https:// en vez de http:// en el enlace.
dial-dropped = El servidor de { $address } no responde. Comprueba tu conexión, y que el anfitrión lo sigue ejecutando.
dial-silent = La página carga desde { $address }, pero el juego no puede conectar. Puede que un proxy o un cortafuegos no deje pasar WebSockets.
setting-name-about = El que ven los demás
setting-ascii-about = Letras en vez de bloques
setting-sound-about = Efectos
scores-elsewhere = Tuyas
