-- CreateTable
CREATE TABLE "price_book" (
    "organisation_id" UUID NOT NULL,
    "book" JSONB NOT NULL,

    CONSTRAINT "price_book_pkey" PRIMARY KEY ("organisation_id")
);

-- CreateTable
CREATE TABLE "saved_plan" (
    "id" UUID NOT NULL,
    "organisation_id" UUID NOT NULL,
    "workload_id" UUID,
    "name" TEXT NOT NULL,
    "author" TEXT NOT NULL,
    "saved_at" TIMESTAMPTZ(3) NOT NULL,
    "frozen" JSONB NOT NULL,
    "share_hash" TEXT,

    CONSTRAINT "saved_plan_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "saved_plan_share_hash_key" ON "saved_plan"("share_hash");

-- CreateIndex
CREATE INDEX "saved_plan_organisation_id_saved_at_idx" ON "saved_plan"("organisation_id", "saved_at");

-- CreateIndex
CREATE INDEX "saved_plan_workload_id_idx" ON "saved_plan"("workload_id");

-- AddForeignKey
ALTER TABLE "price_book" ADD CONSTRAINT "price_book_organisation_id_fkey" FOREIGN KEY ("organisation_id") REFERENCES "organisation"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "saved_plan" ADD CONSTRAINT "saved_plan_organisation_id_fkey" FOREIGN KEY ("organisation_id") REFERENCES "organisation"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "saved_plan" ADD CONSTRAINT "saved_plan_workload_id_fkey" FOREIGN KEY ("workload_id") REFERENCES "workload"("id") ON DELETE SET NULL ON UPDATE CASCADE;
