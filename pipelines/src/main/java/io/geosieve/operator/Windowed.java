package io.geosieve.operator;

/** An operator that holds rows back until their window ends. */
public interface Windowed {
    /** Emits the open windows with the note {@code provisional}. They stay open. */
    void showOpen();

    /** Emits no window that starts before this time. It is called only where there is no saved state. */
    default void startAt(long time) {}

    /** Records up to this time were deleted before the plan had read them, so their windows are not exact. */
    default void noteMissed(long until) {}

    /** The rows of these times may have been joined with two versions of a layer or table. */
    default void noteLayerChange(long from, long to) {}
}
