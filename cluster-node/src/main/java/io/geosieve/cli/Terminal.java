package io.geosieve.cli;

import io.geosieve.format.write.SafeText;
import io.geosieve.format.write.Utf8Writer;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.Writer;
import java.nio.charset.StandardCharsets;

/**
 * The process's standard streams. Results go to {@code out}, all else to {@code err}.
 *
 * @param outIsScreen whether a person reads stdout; Java cannot tell, so the launcher says
 */
record Terminal(InputStream in, OutputStream out, PrintStream err, boolean outIsScreen, boolean errIsScreen) {
    static Terminal system() {
        return new Terminal(
                System.in,
                new FileOutputStream(FileDescriptor.out),
                new PrintStream(new FileOutputStream(FileDescriptor.err), true, StandardCharsets.UTF_8),
                Boolean.getBoolean("geosieve.screen.out"),
                Boolean.getBoolean("geosieve.screen.err"));
    }

    Writer newOutWriter() {
        return new Utf8Writer(out);
    }

    /** One line, which may quote users' files. */
    void say(String line) {
        err.println((errIsScreen ? ProgressBar.ERASE_LINE : "") + SafeText.forTerminal(line));
    }

    void warn(String line) {
        say("warning: " + line);
    }
}
