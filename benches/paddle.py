"""Watching Pong's first paddle on a page's canvas."""


def on_paddle_move(statement: str) -> str:
    """A script that runs `statement` whenever the paddle is drawn somewhere else."""
    # It is the only large solid thing in its colour.
    return """{
        const pen = CanvasRenderingContext2D.prototype, { beginPath, fill, lineTo } = pen;
        let paddle, places = [];
        pen.lineTo = function (x, y) {
            lineTo.call(this, x, y);
            places.push(innerWidth > innerHeight ? y : x);
        };
        pen.beginPath = function () {
            beginPath.call(this);
            places = [];
        };
        pen.fill = function () {
            fill.call(this);
            const [start, end] = [Math.min(...places), Math.max(...places)];
            const side = Math.min(this.canvas.width, this.canvas.height);
            if (this.fillStyle !== "#35dcff" || this.globalAlpha < 1 || end - start < side / 10) return;
            if (start !== paddle) { STATEMENT }
            paddle = start;
        };
    }""".replace("STATEMENT", statement)
