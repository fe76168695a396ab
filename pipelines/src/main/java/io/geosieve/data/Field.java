package io.geosieve.data;

import java.io.Serializable;

/** A column by name, and the type that it is read as. */
public record Field(String name, ValueType type) implements Serializable {}
