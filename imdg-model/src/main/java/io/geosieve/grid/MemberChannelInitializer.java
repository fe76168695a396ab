package io.geosieve.grid;

import com.hazelcast.internal.networking.Channel;
import com.hazelcast.internal.networking.ChannelInitializer;
import com.hazelcast.internal.networking.ChannelOption;
import com.hazelcast.internal.networking.HandlerStatus;
import com.hazelcast.internal.server.ServerContext;
import com.hazelcast.internal.server.tcp.UnifiedProtocolDecoder;
import com.hazelcast.internal.server.tcp.UnifiedProtocolEncoder;
import com.hazelcast.spi.properties.ClusterProperty;
import com.hazelcast.spi.properties.HazelcastProperties;

/**
 * Sets up a member's connections as Hazelcast's {@code UnifiedChannelInitializer} does, but for one fault of it.
 *
 * <p>The kernel accepts connections for a member that is paused. While such a connection waits for the peer's greeting,
 * Hazelcast's encoder reports that it has nothing to do. The I/O thread sees that packets are queued, and tries again at once,
 * without end. So it serves no other connection, no heartbeats go out, and the healthy members give each other up.
 */
record MemberChannelInitializer(ServerContext context) implements ChannelInitializer {
    @Override
    public void initChannel(Channel channel) {
        HazelcastProperties properties = context.properties();
        channel.options()
                .setOption(ChannelOption.DIRECT_BUF, properties.getBoolean(ClusterProperty.SOCKET_BUFFER_DIRECT))
                .setOption(ChannelOption.TCP_NODELAY, true)
                .setOption(ChannelOption.SO_KEEPALIVE, true)
                .setOption(
                        ChannelOption.SO_SNDBUF,
                        properties.getInteger(ClusterProperty.SOCKET_SEND_BUFFER_SIZE) * ServerContext.KILO_BYTE)
                .setOption(
                        ChannelOption.SO_RCVBUF,
                        properties.getInteger(ClusterProperty.SOCKET_RECEIVE_BUFFER_SIZE) * ServerContext.KILO_BYTE);
        UnifiedProtocolEncoder encoder = new UnifiedProtocolEncoder(context) {
            /** The decoder wakes a blocked pipeline when the greeting comes, and this encoder is then replaced. */
            @Override
            public HandlerStatus onWrite() {
                HandlerStatus status = super.onWrite();
                return status == HandlerStatus.CLEAN ? HandlerStatus.BLOCKED : status;
            }
        };
        channel.outboundPipeline().addLast(encoder);
        channel.inboundPipeline().addLast(new UnifiedProtocolDecoder(context, encoder));
    }
}
