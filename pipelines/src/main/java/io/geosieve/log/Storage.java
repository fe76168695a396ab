package io.geosieve.log;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/** The calls that fail on a full or broken disk. Tests override them. */
class Storage {
    /** The JDK keeps a native buffer for each thread, as large as the largest transfer that it has made. */
    static final int MOST_AT_ONCE = 1 << 18;

    void write(FileChannel file, ByteBuffer bytes, long position) throws IOException {
        for (int done = 0; done < bytes.limit(); ) {
            done += file.write(bytes.slice(done, Math.min(MOST_AT_ONCE, bytes.limit() - done)), position + done);
        }
    }

    void sync(FileChannel file) throws IOException {
        file.force(false);
    }
}
