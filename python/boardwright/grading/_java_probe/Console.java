package boardwright;

import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;

/** Stands in for the standard streams: keeps what is printed, up to a limit, and has no input. */
final class Console extends OutputStream {
    private static final int MAX_BYTES = 1 << 20;

    private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
    private final ByteArrayOutputStream line = new ByteArrayOutputStream();

    void install() {
        PrintStream stream = new PrintStream(this, true, StandardCharsets.UTF_8);
        System.setOut(stream);
        System.setErr(stream);
        System.setIn(new InputStream() {
            @Override
            public int read() {
                throw Spy.stop("input", "", "");
            }
        });
    }

    @Override
    public void write(int b) {
        write(new byte[] {(byte) b}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int start, int length) {
        if (!Spy.atWork()) return;
        if (printed.size() + length > MAX_BYTES) throw Spy.stop("output", "", "");
        printed.write(bytes, start, length);
        Trace trace = Spy.trace;
        if (trace == null) return;
        for (int i = start; i < start + length; i++) {
            if (bytes[i] != '\n') {
                line.write(bytes[i]);
            } else {
                trace.print(line.toString(StandardCharsets.UTF_8));
                line.reset();
            }
        }
    }

    String text() {
        return printed.toString(StandardCharsets.UTF_8);
    }

    void clear() {
        printed.reset();
        line.reset();
    }
}
