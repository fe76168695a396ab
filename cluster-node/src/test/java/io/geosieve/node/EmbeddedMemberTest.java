package io.geosieve.node;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.hazelcast.config.Config;
import com.hazelcast.config.JoinConfig;
import io.geosieve.client.GeoSieve;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

class EmbeddedMemberTest {
    @Test
    void memberNeitherDiscoversNorPhonesHome() {
        try (EmbeddedMember member = new EmbeddedMember(false)) {
            Config config = member.get().getConfig();
            JoinConfig join = config.getNetworkConfig().getJoin();

            assertThat(join.getMulticastConfig().isEnabled()).isFalse();
            assertThat(join.isAutoDetectionEnabled()).isFalse();
            assertThat(join.getDiscoveryConfig().isEnabled()).isFalse();
            assertThat(join.getTcpIpConfig().isEnabled()).isFalse();
            assertThat(config.getProperty("hazelcast.phone.home.enabled")).isEqualTo("false");
            assertThat(config.getJetConfig().isResourceUploadEnabled()).isFalse();
        }
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void memberListensOnLoopbackAlone() throws IOException {
        try (EmbeddedMember member = new EmbeddedMember(false)) {
            InetSocketAddress address =
                    member.get().getCluster().getLocalMember().getSocketAddress();
            assertThat(address.getAddress().isLoopbackAddress()).isTrue();
            // Linux gives this port on another loopback address only if the member has not taken all addresses.
            try (ServerSocket beside = new ServerSocket(address.getPort(), 1, InetAddress.getByName("127.0.0.2"))) {
                assertThat(beside.isBound()).isTrue();
            }
        }
    }

    @Test
    void memberRefusesEveryOtherMemberAndAClientWithoutItsRandomName() throws IOException {
        try (EmbeddedMember member = new EmbeddedMember(false)) {
            int port = member.get().getCluster().getLocalMember().getAddress().getPort();
            try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
                // A member that accepts Hazelcast's greeting among members returns it.
                socket.getOutputStream().write("HZC".getBytes(StandardCharsets.US_ASCII));
                assertThat(socket.getInputStream().read()).isEqualTo(-1);
            }
            assertThatThrownBy(() -> GeoSieve.builder()
                            .addresses("127.0.0.1:" + port)
                            .token(Members.TOKEN)
                            .timeout(Members.PATIENCE)
                            .connect())
                    .hasMessageContaining("refuses the token");
            assertThat(Thread.getAllStackTraces().keySet())
                    .noneMatch(thread ->
                            thread.getName().contains(member.get().getConfig().getClusterName()));
        }
    }

    @Test
    void membersSideBySideNeverMeet() {
        try (EmbeddedMember one = new EmbeddedMember(false);
                EmbeddedMember other = new EmbeddedMember(false)) {
            assertThat(one.get().getConfig().getClusterName())
                    .isNotEqualTo(other.get().getConfig().getClusterName());
            assertThat(one.get().getCluster().getMembers()).hasSize(1);
            assertThat(other.get().getCluster().getMembers()).hasSize(1);
        }
    }
}
