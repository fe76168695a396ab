package io.geosieve.node.session;

import org.jspecify.annotations.Nullable;

/**
 * One try at one statement of a client's script.
 *
 * @param id the same for each try
 * @param upload the name of the file that the client has sent for it
 * @param repeated whether an earlier try may have taken effect
 */
record StatementAttempt(String id, @Nullable String upload, boolean repeated) {}
