package io.geosieve.error;

/** A query was the largest when the member's memory pool was spent. Starting it again would only spend the pool again. */
public final class QueryMemoryException extends InputException {
    public QueryMemoryException(String message) {
        super(message);
    }
}
