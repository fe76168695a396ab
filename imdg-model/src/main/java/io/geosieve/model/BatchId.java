package io.geosieve.model;

/**
 * Tells a batch that is sent again from a new one. A sender has one batch in flight at a time.
 *
 * @param sender random, or the hash of a key that the user chose
 * @param sequence rises with each batch of the sender, from 0
 * @param digest a checksum of the content, by which a key that is used for other records is refused
 */
public record BatchId(long sender, int sequence, int digest) {}
