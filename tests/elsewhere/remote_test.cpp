// `--remote` against a real sshd on loopback, with keys made for the test.
#include <fmt/format.h>
#include <netinet/in.h>
#include <unistd.h>

#include "cli/classroom.hpp"

using namespace clinic;

namespace {

const std::string sshd = "/usr/sbin/sshd";
const std::string compiler_cache = "CMAKE_CXX_COMPILER_LAUNCHER CCACHE_*";

int free_port() {
  const int probe = socket(AF_INET, SOCK_STREAM, 0);
  sockaddr_in address{};
  address.sin_family = AF_INET;
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  socklen_t length = sizeof address;
  REQUIRE(bind(probe, reinterpret_cast<sockaddr*>(&address), length) == 0);
  getsockname(probe, reinterpret_cast<sockaddr*>(&address), &length);
  close(probe);
  return ntohs(address.sin_port);
}

}  // namespace

TEST_CASE_FIXTURE(classroom, "a remote host judges the files here, and the verdict is kept here" *
                                 doctest::skip(!fs::exists(sshd))) {
  const std::string keys = fresh_folder("ssh");
  const int port = free_port();
  for (const char* name : {"/host", "/user"})
    REQUIRE(
        run_program({"ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", keys + name}).status ==
        0);
  write_file(
      keys + "/server",
      fmt::format("ListenAddress 127.0.0.1:{0}\nHostKey \"{1}/host\"\nAuthorizedKeysFile "
                  "\"{1}/user.pub\"\nStrictModes no\nAcceptEnv {2}\n"
                  "PasswordAuthentication no\nPidFile none\nSetEnv \"XDG_CACHE_HOME={1}/cache\"\n",
                  port, keys, compiler_cache));
  write_file(
      keys + "/client",
      fmt::format(
          "Host cluster\nHostName 127.0.0.1\nPort {0}\nIdentityFile \"{1}/user\"\nBatchMode yes\n"
          "UserKnownHostsFile \"{1}/known\"\nStrictHostKeyChecking accept-new\nSendEnv {2}\n",
          port, keys, compiler_cache));
  // ssh looks for its settings in the real home folder, so a wrapper points it at the test's.
  write_file(keys + "/bin/ssh",
             fmt::format("#!/bin/sh\nexec /usr/bin/ssh -F '{}/client' \"$@\"\n", keys));
  fs::permissions(keys + "/bin/ssh", fs::perms::owner_all);
  const auto remotely = [&](const words& arguments, const std::string& input = "") {
    return run_program(words{"sh", "-c", R"(PATH="$0:$PATH" exec "$@")", keys + "/bin"} +
                           command(words{"--remote", "cluster"} + arguments),
                       {}, input);
  };

  const outcome refused = remotely({"check", "1"});
  CHECK(refused.status == 2);
  CHECK_HAS(refused.err, "could not reach cluster");

  if (geteuid() == 0) fs::create_directories("/run/sshd");
  process server({sshd, "-D", "-e", "-f", keys + "/server"}, streams::merged);
  REQUIRE_MESSAGE(contains(server.read_line(seconds_from_now(10)).value_or(""), "listening"),
                  "sshd did not start");

  solve_total(1);
  const outcome checked =
      remotely({"--remote-prefix", "touch prefixed && env", "check", "1", "--json"});
  REQUIRE_MESSAGE(checked.status == 1, checked.err);
  CHECK(checked.verdicts() == words{"pass", "too-slow"});
  CHECK(clinic({"list", "--json"}).verdicts() == words{"pass", "too-slow"});
  CHECK(fs::exists(entries_of(keys + "/cache/cuda-clinic").at(0) / "prefixed"));

  solve_total(2);
  CHECK_HAS(remotely({"run", "1"}).out, "Running totals");
  CHECK_HAS(remotely({"watch", "1"}, "cq").out, "Lesson done");
  CHECK(clinic({"list", "--json"}).verdicts() == words{"pass", "pass"});
  CHECK(entries_of(keys + "/cache/cuda-clinic").size() == 1);
}
