package io.geosieve.model;

/** The names of the maps, topics and services in the grid. */
public final class GridNames {
    /** Layer name to its current {@link LayerVersion}. */
    public static final String LAYERS = "geosieve.layers";
    /** Version and number to {@link FeatureChunk}. */
    public static final String FEATURES = "geosieve.layer-features";
    /** Version and geohash prefix to {@link CoverTile}. */
    public static final String COVERS = "geosieve.layer-covers";
    /** Table name to its current {@link TableVersion}. */
    public static final String TABLES = "geosieve.tables";

    /** Version and number to rows, as {@link RowCodec} writes them. */
    public static final String TABLE_ROWS = "geosieve.table-rows";

    /** Plan id to {@link LatencyTarget}. */
    public static final String LATENCY_TARGETS = "geosieve.latency-targets";
    /** Plan and member to the latest {@link RateOrder}, for members that missed it on the topic. */
    public static final String RATES = "geosieve.rates";
    /** The reliable topic of {@link RateOrder}s. */
    public static final String RATE_TOPIC = "geosieve.rate-orders";
    /** Name to a number that only rises, such as the controller's epoch. */
    public static final String EPOCHS = "geosieve.epochs";
    /** The controller's job, its key in {@link #EPOCHS}, and the map and key under which its member's address is. */
    public static final String CONTROLLER = "geosieve-controller";

    /** Plan id to {@link PlanProgress}. */
    public static final String PROGRESS = "geosieve.progress";

    /** Plan id to the {@link RowPosition} at the end of its log. It wakes subscribers; the log itself is the truth. */
    public static final String LOG_ENDS = "geosieve.log-ends";

    /** Plan id to its {@link LogWatermark}, by which the queries that read it learn that time passes while it has no rows. */
    public static final String LOG_WATERMARKS = "geosieve.log-watermarks";

    /** Has the id of each plan that has been begun, until all that it has left is cleared away. */
    public static final String BEGUN_PLANS = "geosieve.begun-plans";

    /** The topic of the ids of push streams whose logs have just grown. */
    public static final String PUSH_COMMITS = "geosieve.push-commits";

    /** The id of a plan that is being replaced, or {@link #ALL_PLANS} during a planned stop, to the reason. */
    public static final String HOLDS = "geosieve.holds";

    public static final String ALL_PLANS = "*";

    /** Begins the id of a plan that queries share. No name of a query has a dot. */
    public static final String SHARED = "shared.";

    private GridNames() {}

    public static boolean isShared(String planId) {
        return planId.startsWith(SHARED);
    }

    /** The map of a history's recent chunks, its newest manifest, and how its job is doing. */
    public static String history(String historyId) {
        return "geosieve.history." + historyId;
    }
}
